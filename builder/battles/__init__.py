"""Table mode: a battle of two sides, each with its own copy of a list, and a log of moves."""
