"""Copies of a running server's SQLite database."""

import sqlite3


class Snapshots:
    """Copies nothing, in either direction, while the server has written nothing."""

    def __init__(self, path):
        self.live = sqlite3.connect(path)
        self.live.execute("PRAGMA synchronous = OFF")
        self.latest = self.version = None

    def take(self):
        if (version := self.live_version()) != self.version:
            self.latest, self.version = sqlite3.connect(":memory:"), version
            self.live.backup(self.latest)
        return self.latest

    def restore(self, snapshot):
        if snapshot is not self.latest or self.live_version() != self.version:
            snapshot.backup(self.live)
            self.latest, self.version = snapshot, self.live_version()

    def live_version(self):
        """It changes whenever another connection commits."""
        return self.live.execute("PRAGMA data_version").fetchone()
