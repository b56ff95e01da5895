"""Bounds on how many rows of a kind there may be. Hold a lock on their owner for an exact count."""

from typing import Any

from django.db.models import QuerySet

from rules.engine.limits import TooLarge
from rules.engine.text import counted


def require_room(rows: QuerySet[Any], most: int, noun: str, refusal: str) -> None:
    """Raises TooLarge unless one more fits. The limit, as "5 events", replaces {} in `refusal`."""
    if rows.count() >= most:
        raise TooLarge(refusal.format(counted(most, noun)))


def keep_newest(rows: QuerySet[Any], most: int) -> None:
    """For what is remembered in passing, where a refusal would stop the edit that it came with."""
    rows.filter(pk__lte=rows.order_by("-pk").values("pk")[most : most + 1]).delete()
