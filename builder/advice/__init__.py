"""The adviser: mending and finishing lists."""
