"""The cache that holds the rate limits."""

from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import transaction


class Cache(DatabaseCache):
    def add(self, *args: Any, **kwargs: Any) -> bool:
        """Raises if the commit fails, as on a full disk.

        DatabaseCache would swallow that error and return False, which allauth's rate limiter
        reports as too many wrong passwords. An outer transaction moves the commit out of it.
        """
        with transaction.atomic():
            return super().add(*args, **kwargs)
