"""House rules: a club's drafts and published rule sets."""
