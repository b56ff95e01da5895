"""A request's body is held to its limit, and must arrive whole, before the site sees any of it."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import LimitedStream, get_path_info
from django.http import HttpResponseBase
from django.urls import Resolver404, resolve

from rules.engine.limits import MB, Limits, size_text

#: Allowed on top of a file's limit, for the form's other fields. It also lets a file that is
#: slightly too large reach its view, which shows the error beside the form.
SLACK = 4 * MB
#: A larger body waits in a temporary file.
IN_MEMORY = 256 * 1024
#: How long a refused body is read and dropped. Most clients send everything before they read the
#: reply, so closing at once would show them a connection reset, and not the error.
DISCARD_SECONDS = 5
#: The key in a WSGI environment for why its body was not received, or None if it was.
FAILURE = "battleline.failure"
CUT = "Only part of the request arrived, so nothing was saved. Try again."

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
#: Gives what is limited, in words, and the limit in bytes.
Limit = Callable[[Limits], tuple[str, int]]
_view_limits: dict[Callable[..., HttpResponseBase], Limit] = {}


class TransferError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def upload_limit(limit: Limit) -> Callable[[View], View]:
    """Gives a view its own limit on uploads. It must be the view's outermost decorator."""

    def decorate(view: View) -> View:
        _view_limits[view] = limit
        return view

    return decorate


def admit(environ: dict[str, Any]) -> None:
    """Refuses a body, by its headers alone, if it is too large or of unknown length."""
    length = _length(environ)
    # Django would read a chunked body as empty.
    if not length and "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
        raise TransferError(411, "Send the body with a Content-Length header.")
    if length <= IN_MEMORY:
        return
    if environ.get("CONTENT_TYPE", "").lower().startswith("multipart/form-data"):
        what, most = _upload_limit(get_path_info(environ))
        allowed = most + SLACK
    else:
        what, most = "a list", settings.LIMITS.file_bytes
        allowed = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if length > allowed:
        excess = f"{what} can be at most {size_text(most)}"
        raise TransferError(413, f"That is too much to send: {excess}.")


def receive(environ: dict[str, Any], spool: IO[bytes]) -> None:
    """Reads the body from a WSGI server into `spool`. Django would take a cut one as whole."""
    stream = LimitedStream(environ["wsgi.input"], _length(environ))
    environ["wsgi.input"], environ[FAILURE] = spool, None
    try:
        admit(environ)
        while piece := _piece(stream):
            spool.write(piece)
        if spool.tell() < _length(environ):
            raise TransferError(400, CUT)
        spool.seek(0)
    except (TransferError, OSError) as failure:
        environ[FAILURE] = failure
        deadline = time.monotonic() + DISCARD_SECONDS
        while time.monotonic() < deadline and _piece(stream):
            pass


def _piece(stream: LimitedStream) -> bytes:
    try:
        return stream.read(IN_MEMORY)
    except OSError:
        return b""


def _length(environ: dict[str, Any]) -> int:
    try:
        return int(environ.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


def _upload_limit(path: str) -> tuple[str, int]:
    with suppress(Resolver404):
        if limit := _view_limits.get(resolve(path).func):
            return limit(settings.LIMITS)
    return "a file", settings.LIMITS.file_bytes
