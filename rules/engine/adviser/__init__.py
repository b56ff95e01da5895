"""Mends and finishes lists by integer programming. See docs/adviser.md."""
