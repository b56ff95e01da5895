"""The editor, and a list's history, share links and change of rule set."""
