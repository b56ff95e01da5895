"""Heavy jobs take turns, so that they never hold up edits."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

_slots = threading.BoundedSemaphore(settings.JOBS)
# Those who wait hold a request thread each, so some threads must always stay out of the queue.
_admitted = threading.BoundedSemaphore(max(settings.THREADS - 2, 1))


class Busy(Exception):
    def __str__(self) -> str:
        return "The server is at its limit of heavy jobs. Try again in a few seconds."


@contextmanager
def turn() -> Iterator[None]:
    with _held(_admitted, 0), _held(_slots, settings.JOB_WAIT):
        yield


@contextmanager
def _held(semaphore: threading.BoundedSemaphore, wait: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=wait):
        raise Busy
    try:
        yield
    finally:
        semaphore.release()
