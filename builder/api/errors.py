"""Every API error is {"error": "what and why"}."""

from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler

from builder.config.errors import explain


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if known := explain(error):
        status, message = known
        return Response(
            {"error": message}, status, headers={"Retry-After": "5"} if status == 503 else {}
        )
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
