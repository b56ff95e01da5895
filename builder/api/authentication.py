from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from builder.accounts.models import User
from builder.api import tokens


class BearerAuthentication(BaseAuthentication):
    """Tokens only. The API ignores cookies, so another site cannot act through a browser."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        user = tokens.authenticate(secret.strip())
        if user is None:
            raise AuthenticationFailed("That token is unknown or revoked.")
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
