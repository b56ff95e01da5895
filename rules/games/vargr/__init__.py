"""Vargr Incursions."""
