"""Clubs: members, the shared library and its comments."""
