from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle

from builder.accounts.viewer import digest

if TYPE_CHECKING:
    from rest_framework.views import APIView


class UserThrottle(SimpleRateThrottle):
    """Each user has their own rate, so that others on the same network cannot use it up."""

    def get_rate(self) -> str | None:
        return settings.API_RATE or None

    def get_cache_key(self, request: Request, view: "APIView") -> str | None:
        return f"api-user-{request.user.pk}" if request.user.is_authenticated else None


class AddressThrottle(SimpleRateThrottle):
    def get_rate(self) -> str | None:
        return settings.API_ANONYMOUS_RATE or None

    def get_cache_key(self, request: Request, view: "APIView") -> str | None:
        if request.user.is_authenticated:
            return None
        return f"api-address-{digest(self.get_ident(request) or '')}"
