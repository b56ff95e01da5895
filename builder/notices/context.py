from functools import cache
from typing import Any

from django.http import HttpRequest

from builder.core.keeping import is_for_keeping
from builder.notices.kinds import visible


def unread(request: HttpRequest) -> dict[str, Any]:
    """Counted only if a template asks, so a reply without the site's header costs nothing."""

    @cache
    def count() -> int:
        # A copy that a device keeps would show its count for ever.
        if not request.user.is_authenticated or is_for_keeping(request):
            return 0
        return visible(request.user).filter(unread=True).count()

    return {"unread_notices": count}
