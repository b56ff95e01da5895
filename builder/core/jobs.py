"""Limits how many heavy jobs, such as PDFs, run at once, so that they never hold up edits."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Each running or waiting job occupies a request thread. Keep two threads for other requests.
_admitted = threading.BoundedSemaphore(max(settings.THREADS - 2, 1))


#: The cores that work outside Python, such as Typst's, may use. One is left for edits.
SPARE_CORES = max(settings.JOBS - 1, 1)
# Otherwise Typst spreads a single PDF over every core.
os.environ.setdefault("RAYON_NUM_THREADS", str(SPARE_CORES))
_spare_threads = ThreadPoolExecutor(SPARE_CORES, "job")

Made = TypeVar("Made")


class Busy(Exception):
    def __str__(self) -> str:
        return "The server is at its limit of heavy jobs. Try again in a few seconds."


@contextmanager
def turn() -> Iterator[None]:
    if not _admitted.acquire(blocking=False):
        raise Busy
    try:
        slot = _free_slot("job", settings.JOBS, settings.JOB_WAIT)
        try:
            yield
        finally:
            slot.release()
    finally:
        _admitted.release()


def on_spare_core(work: Callable[[], Made]) -> Made:
    """Call it during a `turn`, so that only other jobs under way can be ahead of it."""
    slot = _free_slot("core", SPARE_CORES, math.inf)
    try:
        return _spare_threads.submit(work).result()
    finally:
        slot.release()


def _free_slot(name: str, count: int, wait: float) -> "BaseFileLock":
    """Slots are file locks: all of a server's processes share them, and a crash frees them."""
    from filelock import FileLock, Timeout  # Slow to import.

    deadline = time.monotonic() + wait
    slots = [FileLock(settings.DATA / f"{name}-{number}.lock") for number in range(count)]
    while True:
        for slot in slots:
            with suppress(Timeout):
                slot.acquire(blocking=False)
                return slot
        if time.monotonic() > deadline:
            raise Busy
        time.sleep(0.02)
