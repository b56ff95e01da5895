"""Personal tokens. Only a digest is stored, so a token can be shown only when it is made."""

import secrets

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from builder.accounts.closing import lock_open
from builder.accounts.models import User
from builder.accounts.viewer import digest
from builder.api.models import Token
from builder.clubs.services.members import checked_name
from rules.engine.limits import Refused

MAX_TOKENS = 20


@transaction.atomic
def issue(user: User, name: str, key: str = "") -> str | None:
    """The new token's secret, or None if a token has already been made with this `key`."""
    lock_open(user)
    if key and not cache.add(f"token-form:{user.pk}:{key}", True, settings.SESSION_COOKIE_AGE):
        return None
    if Token.objects.filter(user=user).count() >= MAX_TOKENS:
        raise Refused(f"You can have at most {MAX_TOKENS} tokens. Revoke one first.")
    secret = "bl_" + secrets.token_urlsafe(32)
    name = checked_name(name, "The token's name")
    Token.objects.create(user=user, name=name, digest=digest(secret))
    return secret


def authenticate(secret: str) -> User | None:
    """The token's user, if it is valid. Records the day on which it was last used."""
    live = Token.objects.filter(digest=digest(secret), user__is_active=True)
    token = live.select_related("user").first()
    if token is None:
        return None
    if token.used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
    return token.user
