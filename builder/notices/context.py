"""The count of unread notices in the site's header."""

from functools import cache, lru_cache
from typing import Any

from django.db import connection
from django.http import HttpRequest

from builder.accounts.models import User
from builder.core.offline import is_for_keeping
from builder.notices.kinds import visible


def unread(request: HttpRequest) -> dict[str, Any]:
    """Counted only if a template asks, so a reply without the site's header costs nothing."""

    @cache
    def count() -> int:
        # A copy that a device keeps would show its count for ever.
        if not request.user.is_authenticated or is_for_keeping(request):
            return 0
        with connection.cursor() as cursor:
            cursor.execute(*_unread_query(request.user.pk))
            return len(cursor.fetchall())

    return {"unread_notices": count}


@lru_cache(maxsize=2048)
def _unread_query(user_id: int) -> tuple[str, tuple[Any, ...]]:
    """Django takes far longer to write this query than the database takes to answer it."""
    found = visible(User(pk=user_id)).filter(unread=True).order_by().values("pk")
    return found.query.sql_with_params()
