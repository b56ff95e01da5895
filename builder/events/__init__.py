"""Events: formats, players and their submissions."""
