"""A request's body is held to its limit before any of it is parsed or spooled to disk."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, UnreadablePostError
from django.urls import Resolver404, resolve

from rules.engine.limits import MB, Limits, size_text

#: Allowed on top of a file's limit, for the form's other fields. It also lets a file that is
#: slightly too large reach its view, which shows the error beside the form.
SLACK = 4 * MB
DISCARD_SECONDS = 5

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
#: Gives what is limited, in words, and the limit in bytes.
Limit = Callable[[Limits], tuple[str, int]]
_view_limits: dict[Callable[..., HttpResponseBase], Limit] = {}


def upload_limit(limit: Limit) -> Callable[[View], View]:
    """Gives a view its own limit on uploads. It must be the view's outermost decorator."""

    def decorate(view: View) -> View:
        _view_limits[view] = limit
        return view

    return decorate


def excess(request: HttpRequest) -> str:
    """The limit that a multipart body exceeds, in words, or "". Django limits other bodies."""
    if request.content_type != "multipart/form-data":
        return ""
    what, most = _limit(request)
    return f"{what} can be at most {size_text(most)}" if _length(request) > most + SLACK else ""


def has_no_length(request: HttpRequest) -> bool:
    """Whether the body is chunked, with no Content-Length. Django would read it as empty."""
    return "chunked" in request.headers.get("Transfer-Encoding", "").lower() and not _length(
        request
    )


def discard(request: HttpRequest) -> None:
    """Reads and drops the rest of a refused request's body.

    Most clients send everything before they read the reply. Closing early would show them a
    connection reset, and not the error.
    """
    deadline = time.monotonic() + DISCARD_SECONDS
    with suppress(UnreadablePostError):
        while time.monotonic() < deadline and request.read(MB):
            pass


def _length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


def _limit(request: HttpRequest) -> tuple[str, int]:
    with suppress(Resolver404):
        if limit := _view_limits.get(resolve(request.path_info).func):
            return limit(settings.LIMITS)
    return "a file", settings.LIMITS.file_bytes
