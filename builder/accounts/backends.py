from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from builder.accounts.models import User


class UsernameBackend(AuthenticationBackend):  # type: ignore[misc]
    """Finds an account by its name's key, and not by the database's idea of case."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if user := super().authenticate(request, **credentials):
            return user
        raise PermissionDenied  # So that Django tries no other backend.

    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        named = User.objects.named(username)
        return next((user for user in named if self._check_password(user, password)), None)
