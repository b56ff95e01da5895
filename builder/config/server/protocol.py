"""Drops a client that keeps the server waiting. Uvicorn itself only drops an idle one."""

import asyncio
import json
import re
import string
from urllib.parse import quote

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from builder.core.bodies import CUT

#: The slowest that a request may arrive, in bytes a second. Any real connection is faster.
SLOWEST = 500
MOST_HEADER_BYTES = 128 * 1024
#: Requests that a client may send ahead, without waiting for their replies.
MOST_AHEAD = 100
REQUEST_TARGET = re.compile(rb"\A[A-Z]+ /[!-~\x80-\xff]*")


def _escaped(found: re.Match[bytes]) -> bytes:
    return quote(found[0], safe=f" {string.punctuation}").encode()


class Protocol(HttpToolsProtocol):
    """A connection has a deadline. Progress moves it on, but never more than CLIENT_WAIT ahead."""

    #: The request that is being answered. `cycle` is the newest, which may be queued behind it.
    current: RequestResponseCycle | None = None
    in_body = False
    header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.renew()
        self.timer = self.loop.call_at(self.due, self.check)

    def connection_lost(self, exc: Exception | None) -> None:
        self.timer.cancel()
        if self.current:
            self.current.disconnected = True
            self.current.message_event.set()
        super().connection_lost(exc)

    def renew(self) -> None:
        self.due: float = self.loop.time() + settings.CLIENT_WAIT

    def check(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        if self.answering() and not unsent:
            self.renew()
        if self.due > self.loop.time():
            self.timer = self.loop.call_at(self.due, self.check)
            return
        if self.in_body and not unsent:
            self.refuse("408 Request Timeout", "The request came too slowly. Nothing was saved.")
        self.transport.abort()

    def answering(self) -> bool:
        """Whether a whole request has arrived, and its reply is not yet written."""
        return bool(self.current and not (self.current.more_body or self.current.response_complete))

    def refuse(self, status: str, message: str) -> None:
        if not self.transport.is_closing() and not self.answering():
            kind = "text/plain"
            if self.in_body and self.cycle.scope["path"].startswith("/api/"):
                kind, message = "application/json", json.dumps({"error": message})
            head = f"HTTP/1.1 {status}\r\ncontent-type: {kind}\r\nconnection: close\r\n"
            self.transport.write(f"{head}content-length: {len(message)}\r\n\r\n{message}".encode())
        self.transport.close()

    def data_received(self, data: bytes) -> None:
        if not self.transport.get_write_buffer_size():
            self.due = min(self.due + len(data) / SLOWEST, self.loop.time() + settings.CLIENT_WAIT)
        if not self.in_body:
            if not self.header_bytes and not data.isascii():
                # The parser takes only ASCII, but curl sends a query's other letters as they are.
                data = REQUEST_TARGET.sub(_escaped, data)
            self.header_bytes += len(data)
        super().data_received(data)
        if self.header_bytes > MOST_HEADER_BYTES:
            self.refuse("431 Request Header Fields Too Large", "Headers can be at most 128 KB.")
        elif len(self.pipeline) > MOST_AHEAD:
            self.transport.abort()

    def eof_received(self) -> bool:  # type: ignore[override]
        """The client will send no more, but may still read. True keeps the connection open."""
        if self.answering() and not self.in_body:
            self.cycle.keep_alive = False
            return True
        if self.in_body:
            self.refuse("400 Bad Request", CUT)
        return False

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self.in_body, self.header_bytes = True, 0
        if not self.pipeline:
            self.current = self.cycle
            self.renew()

    def on_message_complete(self) -> None:
        self.in_body = False
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self.renew()
        if self.pipeline:
            self.current = self.pipeline[-1][0]
        super().on_response_complete()

    def pause_writing(self) -> None:
        self.renew()
        super().pause_writing()

    def resume_writing(self) -> None:
        self.renew()
        super().resume_writing()

    def shutdown(self) -> None:
        """A server that is stopping finishes its answers, but waits for no upload."""
        if self.in_body and not self.answering():
            self.transport.close()
        else:
            super().shutdown()
