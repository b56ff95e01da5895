"""The lists that this process has just written, so that the next edit need not read them back."""

import threading

from cachetools import LRUCache

from builder.lists.evaluation import EvaluatedList

MOST_LISTS = 256
#: Larger lists are not kept, which bounds the memory that this takes.
MOST_BYTES = 20_000

_lists: LRUCache[str, EvaluatedList] = LRUCache(MOST_LISTS)
_lock = threading.Lock()


def keep(list_id: str, evaluated: EvaluatedList, size: int) -> None:
    # An organiser can change a format without touching the list's row.
    if evaluated.format or evaluated.overlay or size > MOST_BYTES:
        return
    with _lock:
        _lists[list_id] = evaluated


def take(list_id: str) -> EvaluatedList | None:
    """Another process may have written since. Each copy is given out once, so it may be changed."""
    with _lock:
        return _lists.pop(list_id, None)
