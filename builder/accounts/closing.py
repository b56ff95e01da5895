"""Requests that are under way when an account is closed or deleted."""

import logging
from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from builder.accounts.models import User
from builder.core.errors import error_page

logger = logging.getLogger(__name__)

POSTGRESQL_MISSING_ROW, SQLITE_MISSING_ROW = "23503", "FOREIGN KEY constraint failed"


def lock_open(user: User) -> None:
    """Keeps the account open until this transaction ends, or raises User.DoesNotExist.

    Take it before any club's lock.
    """
    User.objects.select_for_update(no_key=True).get(pk=user.pk, closed_at=None)


class ClosedAccountMiddleware:
    """The database refuses a row that points at a deleted user. This words that refusal."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DatabaseError | ObjectDoesNotExist):
            return None
        asker = request.user.pk
        if asker and not User.objects.filter(pk=asker, closed_at=None).exists():
            return _signed_out(request)
        # The row pointed at something else, such as an account that an organiser was admitting.
        state = getattr(error.__cause__, "sqlstate", "")
        if state == POSTGRESQL_MISSING_ROW or str(error) == SQLITE_MISSING_ROW:
            logger.warning("A write was overtaken by a deletion: %s", error)
            message = "Something that this needs has just been deleted, so it was not saved."
            return error_page(request, 409, "Not saved", message)
        return None


def _signed_out(request: HttpRequest) -> HttpResponse:
    message = "Your account has just been deleted, so you are signed out and this was not saved."
    response = error_page(request, 403, "Not saved", message)
    if request.path.startswith("/api/"):
        response.status_code, response["WWW-Authenticate"] = 401, "Bearer"
    return response
