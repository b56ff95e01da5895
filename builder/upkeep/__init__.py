"""Looking after the store: backups, restoring, upgrades and retention."""
