"""Refusals and outages as pages that name the cause."""

import errno
import logging
import re
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import DataError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string

from builder.core import bodies
from builder.core.allowances import UsedUp
from builder.core.jobs import Busy
from builder.core.sign_in import SignInNeeded, to_sign_in
from rules.engine.limits import Refused, TooLarge, size_text

logger = logging.getLogger(__name__)

FAILED = "That did not work"
SIGNED_OUT = "You are not signed in. Sign in, in another tab, and then send this again."
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
#: SQLite reports a quota, or no room for its shared memory, as a plain I/O error.
DATABASE_HAS_NO_ROOM = re.compile("disk is full|disk I/O error|No space left|quota exceeded")
POSTGRESQL_DISK_FULL = "53100"
DISK_FULL = 507, "The server's disk is full or failing, so this was not saved. Tell the host."


class Gone(Http404):
    """What was at an address has been taken away, and may come back."""

    def __init__(self, title: str, message: str) -> None:
        super().__init__(message)
        self.title = title


def explain(error: BaseException | None) -> tuple[int, str] | None:
    """The status and message for an error that is no bug of ours."""
    if most := _most_to_send(error):
        return 413, f"That is too much to send: {most}."
    if isinstance(error, UsedUp):
        return 429, str(error)
    if isinstance(error, bodies.TransferError):
        return error.status, str(error)
    if isinstance(error, Refused):
        return 413 if isinstance(error, TooLarge) else 400, str(error)
    if isinstance(error, Busy):
        return 503, str(error)
    if isinstance(error, DataError) and "NUL" in str(error):
        return 400, "What was sent holds a NUL character. Remove it."
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        logger.error("A file could not be written: %s", error.strerror)
        return DISK_FULL
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed: %s", error)
        state = getattr(error.__cause__, "sqlstate", "")
        if state == POSTGRESQL_DISK_FULL or DATABASE_HAS_NO_ROOM.search(str(error)):
            return DISK_FULL
        # A commit may have gone through just before the connection broke.
        return 503, "The database did not answer, so this may not be saved. Try again shortly."
    return None


def _most_to_send(error: BaseException | None) -> str:
    match error:
        case RequestDataTooBig():
            return f"a list can be {size_text(settings.LIMITS.file_bytes)}"
        case TooManyFilesSent():
            return f"an upload can have {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files"
        case TooManyFieldsSent():
            return f"a form can have {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields"
    return ""


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    """Rendered without the user, so that it needs no database."""
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    page = render_to_string("error.html", {"title": title, "message": message})
    return HttpResponse(page, status=status, headers={"Retry-After": "5"} if status == 503 else {})


class ErrorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.refusal(request) or self.get_response(request)

    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        """An error page for a malformed or oversized request, before the CSRF check parses it."""
        if "%00" in request.META.get("QUERY_STRING", "") or "\0" in request.path:
            return error_page(request, 400, FAILED, "The address holds a NUL character.")
        if failure := request.META.get(bodies.FAILURE):
            status, message = explain(failure) or (500, "The server could not store the request.")
            return error_page(request, status, FAILED, message)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInNeeded):
            if request.method == "POST" and "HX-Request" in request.headers:
                # Leaving the page would lose what was typed.
                return error_page(request, 403, FAILED, SIGNED_OUT)
            return to_sign_in(request, error.home)
        if isinstance(error, Gone):
            return error_page(request, 410, error.title, str(error))
        known = explain(error)
        return error_page(request, known[0], FAILED, known[1]) if known else None
