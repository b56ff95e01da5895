"""A request's body is held to its limit before any of it is parsed or spooled to disk."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, UnreadablePostError
from django.urls import Resolver404, resolve

from rules.engine.limits import MB, Limits, size_text

#: For the form's other fields. A file that is only a little too large gets its own page's message.
SLACK = 4 * MB
DISCARD_SECONDS = 5

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
#: Gives what is limited, in words, and the limit in bytes.
Limit = Callable[[Limits], tuple[str, int]]
_view_limits: dict[Callable[..., HttpResponseBase], Limit] = {}


def upload_limit(limit: Limit) -> Callable[[View], View]:
    """The outermost decorator of a view that takes files larger than a list file."""

    def decorate(view: View) -> View:
        _view_limits[view] = limit
        return view

    return decorate


def excess(request: HttpRequest) -> str:
    """The limit that an upload is past, in words. Django itself bounds other kinds of body."""
    if request.content_type != "multipart/form-data":
        return ""
    what, most = _limit(request)
    return f"{what} can be at most {size_text(most)}" if _length(request) > most + SLACK else ""


def has_no_length(request: HttpRequest) -> bool:
    """Django would take such a body for an empty one."""
    return "chunked" in request.headers.get("Transfer-Encoding", "").lower() and not _length(
        request
    )


def discard(request: HttpRequest) -> None:
    """Most clients read no reply until they have sent everything, and would see a broken line."""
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
