"""Babylon 5: A Call to Arms."""
