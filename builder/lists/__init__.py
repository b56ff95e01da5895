"""Lists: their models, edits, revisions, share links and saved designs."""
