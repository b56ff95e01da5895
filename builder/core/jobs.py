"""Limits how many heavy jobs, such as PDFs, run at once, so that they never hold up edits."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

# Each running or waiting job occupies a request thread. Keep two threads for other requests.
_admitted = threading.BoundedSemaphore(max(settings.THREADS - 2, 1))


def _give_way() -> None:
    # On Linux, nice() lowers this thread's priority. Elsewhere it would lower the whole process's.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(19)


#: Low-priority threads, so that edits get the CPU first. Only for work that releases the GIL,
#: such as Typst's.
background = ThreadPoolExecutor(settings.JOBS, "job", initializer=_give_way)


class Busy(Exception):
    def __str__(self) -> str:
        return "The server is at its limit of heavy jobs. Try again in a few seconds."


@contextmanager
def turn() -> Iterator[None]:
    if not _admitted.acquire(blocking=False):
        raise Busy
    try:
        slot = _free_slot()
        try:
            yield
        finally:
            slot.release()
    finally:
        _admitted.release()


def _free_slot() -> BaseFileLock:
    """Slots are file locks: all of a server's processes share them, and a crash frees them."""
    deadline = time.monotonic() + settings.JOB_WAIT
    slots = [FileLock(settings.DATA / f"job-{number}.lock") for number in range(settings.JOBS)]
    while True:
        for slot in slots:
            with suppress(Timeout):
                slot.acquire(blocking=False)
                return slot
        if time.monotonic() > deadline:
            raise Busy
        time.sleep(0.02)
