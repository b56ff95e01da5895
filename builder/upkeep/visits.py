"""Records each day that a visitor comes, so that `tidy` keeps lists they read but never edit."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase

from builder.accounts.viewer import digest
from builder.accounts.visitors import token_of
from builder.upkeep.services import retention

#: Set for a day once the visit is recorded, so that later requests skip the query.
COOKIE = "battleline_noted"


class VisitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        token = token_of(request)
        mark = digest(token)[:8]
        if token and request.COOKIES.get(COOKIE) != mark and response.status_code < 400:
            # Pages must still load when the database cannot be written, as on a full disk.
            with suppress(DatabaseError):
                retention.note_visit(digest(token))
                secure = settings.SESSION_COOKIE_SECURE
                response.set_cookie(
                    COOKIE, mark, 86400, secure=secure, httponly=True, samesite="Lax"
                )
        return response
