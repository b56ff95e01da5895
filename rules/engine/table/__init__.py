"""Table play as data: what a list tracks, and the board that a log of moves gives."""
