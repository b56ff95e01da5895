"""A request's body is held to its limit before any of it is parsed or spooled to disk."""

import time
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, UnreadablePostError
from django.urls import Resolver404, resolve

from rules.engine.limits import MB, size_text

#: For the form's other fields. A file that is only a little too large gets its own page's message.
SLACK = 4 * MB
DISCARD_SECONDS = 5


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
    limits = settings.LIMITS
    larger = {
        "house-upload": ("a rule set", limits.upload_bytes),
        "import": (
            f"a list file can be at most {size_text(limits.file_bytes)}, and a BattleScribe roster",
            limits.any_list_bytes,
        ),
    }
    try:
        route = resolve(request.path_info).view_name
    except Resolver404:
        route = ""
    return larger.get(route, ("a file", limits.file_bytes))
