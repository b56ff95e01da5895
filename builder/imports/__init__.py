"""Lists that come from files or from pasted text."""
