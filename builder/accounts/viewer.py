"""Who is asking. Services take a Viewer, and so know nothing of requests."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from builder.accounts.models import User


def digest(token: str) -> str:
    """What is stored in place of a long random token."""
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass(frozen=True)
class Viewer:
    user: User | None = None
    #: The digest of a visitor's cookie.
    visitor: str = ""
    #: True for the `battleline` command, which may use every rule set.
    host: bool = False

    @property
    def ownership(self) -> dict[str, Any]:
        """The field values to create a row with, so that this viewer owns it."""
        return {"owner": self.user, "visitor": ""} if self.user else {"visitor": self.visitor}

    def owns(self, through: str = "") -> Q:
        if self.user:
            return Q(**{f"{through}owner_id": self.user.pk})
        return Q(**{f"{through}visitor": self.visitor}) if self.visitor else Q(pk__in=[])
