"""Long work, done in steps behind the site, with a page that shows its progress."""
