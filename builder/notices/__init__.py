"""What has happened for a user and what is next for them: on their own page, and by e-mail."""
