"""Refusals and outages as pages that name the cause."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string

from builder.config.jobs import Busy
from rules.engine.limits import Refused, TooLarge, size_text

logger = logging.getLogger(__name__)


def explain(error: BaseException) -> tuple[int, str] | None:
    """The status and message for an error that is no bug of ours."""
    if isinstance(error, RequestDataTooBig):
        return (
            413,
            f"That is too much to send: a list can be {size_text(settings.LIMITS.file_bytes)}.",
        )
    if isinstance(error, Refused):
        return 413 if isinstance(error, TooLarge) else 400, str(error)
    if isinstance(error, Busy):
        return 503, str(error)
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed: %s", error)
        if "disk is full" in str(error) or "No space left" in str(error):
            return 507, "The server's disk is full, so this was not saved. Tell the host."
        return 503, "The database did not answer, so nothing was changed. Try again shortly."
    return None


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
        if "%00" in request.META.get("QUERY_STRING", "") or "\0" in request.path:
            return error_page(
                request, 400, "That did not work", "The address holds a NUL character."
            )
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        known = explain(error)
        return error_page(request, known[0], "That did not work", known[1]) if known else None
