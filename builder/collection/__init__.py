"""The miniatures that a player owns."""
