"""Reads lists as people type them, against any catalogue. Plain Python."""
