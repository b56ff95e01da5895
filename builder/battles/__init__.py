"""Table mode: a game in play, started from one revision of a list."""
