"""The cache that holds the rate limits."""

from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import transaction


class Cache(DatabaseCache):
    def add(self, *args: Any, **kwargs: Any) -> bool:
        """Django reports a failed commit as a key that is taken, and sign-in reads that as too
        many wrong passwords. Committing out here lets a full disk show as what it is."""
        with transaction.atomic():
            return super().add(*args, **kwargs)
