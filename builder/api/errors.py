"""Every API error is {"error": "what and why"}. A conflict also lists its clashes."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.http import Http404
from rest_framework import views
from rest_framework.exceptions import APIException, NotAuthenticated, NotFound
from rest_framework.response import Response

from builder.core.allowances import UsedUp
from builder.core.errors import explain
from builder.lists.edits import Conflict
from builder.lists.edits.conflicts import Clash
from builder.tournaments.services.conflicts import OpenResults, Stale


class PreconditionFailed(APIException):
    status_code = 412
    default_detail = "The list has changed since that ETag, so nothing was saved. Read it again."


class PreconditionRequired(APIException):
    status_code = 428
    default_detail = "Send the list's ETag in If-Match, so that no other edit is overwritten."


def conflict_response(error: Exception, clashes: Iterable[Clash]) -> Response:
    return Response({"error": str(error), "clashes": [asdict(clash) for clash in clashes]}, 409)


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Conflict):
        return conflict_response(error, error.clashes)
    if isinstance(error, Stale | OpenResults):
        return Response({"error": str(error)}, 409)
    if isinstance(error, UsedUp):
        return Response({"error": str(error)}, 429, headers={"Retry-After": str(error.wait)})
    if known := explain(error):
        status, message = known
        return Response(
            {"error": message}, status, headers={"Retry-After": "5"} if status == 503 else {}
        )
    if isinstance(error, Http404):
        # The same message every time, so that nobody can tell a hidden thing from a missing one.
        error = NotFound("There is no such thing, or you may not see it.")
    if isinstance(error, NotAuthenticated):
        error.detail = NotAuthenticated("Send a token as “Authorization: Bearer TOKEN”.").detail
    response = views.exception_handler(error, context)
    if response is not None:
        response.data = {"error": _as_text(response.data)}
    return response


def _as_text(detail: Any) -> str:
    """DRF's nested errors as one line, each after the name of its field."""
    if isinstance(detail, dict):
        unnamed = ("detail", "non_field_errors")
        return " ".join(("" if k in unnamed else f"{k}: ") + _as_text(v) for k, v in detail.items())
    return " ".join(map(_as_text, detail)) if isinstance(detail, list) else str(detail)
