"""Where Battleline differs from django-allauth."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.internal.ratelimit import get_ip
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django.urls import reverse

from builder.accounts import registry
from builder.accounts.models import User
from builder.accounts.viewer import Viewer, digest
from builder.accounts.visitors import set_token, token_of
from builder.core.addresses import public_url
from rules.engine.limits import Refused

logger = logging.getLogger(__name__)


def reset_path(key: str) -> str:
    user, _, token = key.partition("-")
    return reverse("account_reset_password_from_key", args=[user, token])


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "username_password_mismatch": "The username or the password is wrong.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        if token := token_of(request):
            registry.hand_over(Viewer(visitor=digest(token)), Viewer(user))
            set_token(request, "")

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except ImproperlyConfigured:  # The request came through fewer proxies than are trusted.
            return str(request.META["REMOTE_ADDR"])

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """Counts failed sign-ins by username and IP, so that nobody can lock out another user."""
        name = credentials.get("username", "").upper().casefold()
        return f"{get_ip(request)} {name}"

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return public_url(self.request, reset_path(key))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("The mail server failed: %s", error)
            raise Refused("The e-mail could not be sent. Ask the host for a reset link.") from None
