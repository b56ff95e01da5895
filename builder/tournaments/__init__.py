"""Rounds, results and standings of an event."""
