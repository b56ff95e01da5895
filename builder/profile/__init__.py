"""The account's own pages: e-mail, downloading and deleting its data, and recovery links."""
