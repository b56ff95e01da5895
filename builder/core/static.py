"""Static addresses that change with the file, so that browsers can keep them for long."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) + _version(name or "")


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    if not found or not Path(found).is_file():
        return ""
    return "?v=" + hashlib.sha256(Path(found).read_bytes()).hexdigest()[:10]
