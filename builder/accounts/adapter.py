"""Where Battleline differs from django-allauth."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.internal.ratelimit import get_ip
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse

from builder.accounts import registry
from builder.accounts.models import User
from builder.accounts.usernames import TAKEN, username_key
from builder.accounts.viewer import Viewer, digest
from builder.accounts.visitors import set_token, token_of
from rules.engine.limits import Refused


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "username_password_mismatch": "The username or the password is wrong.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = str(super().clean_username(User.normalize_username(username), shallow=True))
        if not shallow and User.objects.named(username):
            raise self.validation_error("username_taken")
        return username

    def save_user(self, *args: Any, **kwargs: Any) -> Any:
        user = super().save_user(*args, **{**kwargs, "commit": False})
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:  # Someone has taken the name since the form was checked.
            raise Refused(TAKEN) from None
        return user

    def set_password(self, user: User, password: str) -> None:
        """Saves nothing else, so it cannot undo a host's deactivation of the account."""
        user.set_password(password)
        user.save(update_fields=["password"])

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
        name = username_key(credentials.get("username", ""))
        return f"{get_ip(request)} {name}"

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
