"""The kinds of constraint that serve any game. Importing a module registers its kinds."""
