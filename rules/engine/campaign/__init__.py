"""Campaigns: a ledger, what it adds up to, and the rules that every game's campaign starts from."""
