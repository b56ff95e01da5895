"""Pairing, scoring and standings in plain Python. A player is a number here."""
