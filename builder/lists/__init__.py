"""Lists: their revisions, the editor and share links."""
