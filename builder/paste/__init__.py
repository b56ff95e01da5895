"""Lists that are pasted as people type them."""
