"""Holds requests and replies while they travel: small ones in memory, large ones on disk."""

import threading
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings

from builder.core.bodies import IN_MEMORY, TransferError

#: One process keeps this many of the largest uploads on disk, or as much in other things.
LARGEST_UPLOADS = 5
CROWDED = "The server is busy with other large files. Try again in a minute."


class Spool(SpooledTemporaryFile[bytes]):
    """Refuses more when the other spools fill the allowance. A small one always fits."""

    _lock = threading.Lock()
    _total = 0

    def __init__(self, refusable: bool = True) -> None:
        super().__init__(IN_MEMORY)
        self.size, self.refusable = 0, refusable

    def add(self, data: bytes) -> None:
        allowance = LARGEST_UPLOADS * settings.LIMITS.upload_bytes
        with Spool._lock:
            others = Spool._total - self.size
            if self.refusable and self.size + len(data) > IN_MEMORY and others > allowance:
                raise TransferError(503, CROWDED)
            Spool._total += len(data)
            self.size += len(data)
        self.write(data)
        self.flush()

    def __exit__(self, *error: Any) -> None:
        with Spool._lock:
            Spool._total -= self.size
        # On a full disk, closing tries again to write what is now unwanted.
        with suppress(OSError):
            self.close()
