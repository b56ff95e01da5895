"""Users, and visitors who have no account."""
