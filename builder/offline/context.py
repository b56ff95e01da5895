from typing import Any

from django.conf import settings
from django.http import HttpRequest

from builder.core.offline import is_for_keeping
from builder.offline.version import version


def device(request: HttpRequest) -> dict[str, Any]:
    allowed, copy = settings.OFFLINE, is_for_keeping(request)
    return {"device": {"version": version(), "allowed": allowed, "copy": copy}}
