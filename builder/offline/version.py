"""The version of the pages, which changes with any static file or template."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import django_htmx
from django.conf import settings


@cache
def version() -> str:
    htmx = Path(django_htmx.__file__).parent / "static"
    return fingerprint([*settings.STATICFILES_DIRS, settings.ASSETS / "templates", htmx])


def fingerprint(folders: Iterable[Path]) -> str:
    """The same on every server with the same files, wherever and whenever they were installed."""
    digest = hashlib.sha256()
    for folder in folders:
        names = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
        for name in sorted(name.as_posix() for name in names):
            digest.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return digest.hexdigest()[:12]
