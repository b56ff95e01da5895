"""Leaves room for other writers between the transactions of long work."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_REST = 0.2


@contextmanager
def paced() -> Iterator[None]:
    """Rests for as long as the block took.

    SQLite has no queue for its write lock, so a loop that takes it again at once starves edits.
    """
    start = time.monotonic()
    yield
    time.sleep(min(time.monotonic() - start, LONGEST_REST))
