"""Who is asking. Services take a Viewer, and so know nothing of requests."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, IPv6Network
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
    #: The IP address of someone who is not signed in.
    address: str = field(default="", compare=False)

    @property
    def client(self) -> str:
        """Whom a rate limit counts: the user, or else the network."""
        if self.user:
            return f"user-{self.user.pk}"
        network = self.address
        with suppress(ValueError):
            # One IPv6 device can take any address in its /64.
            address = IPv6Address(network)
            network = str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
        return f"address-{digest(network)}"

    @property
    def ownership(self) -> dict[str, Any]:
        """The field values to create a row with, so that this viewer owns it."""
        return {"owner": self.user, "visitor": ""} if self.user else {"visitor": self.visitor}

    def owns(self, through: str = "") -> Q:
        if self.user:
            return Q(**{f"{through}owner_id": self.user.pk})
        return Q(**{f"{through}visitor": self.visitor}) if self.visitor else Q(pk__in=[])
