"""What pages, the API, tournaments and campaigns may do with a battle."""
