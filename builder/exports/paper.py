"""The paper size that this browser last printed on, which a one-tap PDF then uses."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from builder.accounts.visitors import LIFETIME
from builder.exports import pdf

COOKIE = "battleline_paper"


def usual(request: HttpRequest) -> str:
    paper = request.COOKIES.get(COOKIE, "")
    return paper if paper in pdf.PAPERS else pdf.Page.paper


def remember(response: HttpResponse, query: Mapping[str, Any]) -> HttpResponse:
    if query.get("paper") in pdf.PAPERS:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            COOKIE, query["paper"], LIFETIME, secure=secure, httponly=True, samesite="Lax"
        )
    return response
