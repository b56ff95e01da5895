"""Every API error is {"error": "what and why"}."""

from typing import Any

from django.http import Http404
from rest_framework.exceptions import APIException, NotAuthenticated, NotFound
from rest_framework.response import Response
from rest_framework.views import exception_handler

from builder.core.errors import explain


class Stale(APIException):
    status_code = 412
    default_detail = "The list has changed since that ETag, so nothing was saved. Read it again."


class Unconditional(APIException):
    status_code = 428
    default_detail = "Send the list's ETag in If-Match, so that no other edit is overwritten."


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if known := explain(error):
        status, message = known
        return Response(
            {"error": message}, status, headers={"Retry-After": "5"} if status == 503 else {}
        )
    if isinstance(error, Http404):
        # One message for all, so that it never tells a hidden thing from a missing one.
        error = NotFound("There is no such thing, or you may not see it.")
    if isinstance(error, NotAuthenticated):
        error.detail = NotAuthenticated("Send a token as “Authorization: Bearer TOKEN”.").detail
    response = exception_handler(error, context)
    if response is not None:
        response.data = {"error": _sentence(response.data)}
    return response


def _sentence(detail: Any) -> str:
    if isinstance(detail, dict):
        unnamed = ("detail", "non_field_errors")
        return " ".join(
            ("" if k in unnamed else f"{k}: ") + _sentence(v) for k, v in detail.items()
        )
    return " ".join(map(_sentence, detail)) if isinstance(detail, list) else str(detail)
