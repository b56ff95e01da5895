"""The read-only page of a list, however the list was found."""
