"""Plain Python, no Django: a Catalogue and a Roster give a Verdict."""
