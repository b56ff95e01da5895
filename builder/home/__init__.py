"""The home page, new lists, My lists, the bin and comparisons."""
