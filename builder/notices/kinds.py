"""The kinds of notice. Apps register theirs in `ready()`, so this imports none of them."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from builder.accounts.models import User
from builder.notices.models import Notice

#: A condition on a notice's `subject` and `item`, which holds while the user may see that thing.
#: Its SQL is kept, so it may depend only on the user's id: use subqueries and `Now()`.
Audience = Callable[[User], Q]


@dataclass(frozen=True)
class Kind:
    #: Stored with each notice, so it never changes.
    key: str
    icon: str
    #: Part of the header's query on every page. Kinds that share one function share its cost.
    audience: Audience


KINDS: dict[str, Kind] = {}


def register(*kinds: Kind) -> None:
    KINDS.update({kind.key: kind for kind in kinds})


def visible(user: User) -> QuerySet[Notice]:
    """The one way to a user's notices: those whose subject they may see now."""
    keys: dict[Audience, list[str]] = {}
    for kind in KINDS.values():
        keys.setdefault(kind.audience, []).append(kind.key)
    allowed = Q(pk__in=[])
    for audience, shared in keys.items():
        allowed |= Q(kind__in=shared) & audience(user)
    return Notice.objects.filter(allowed, user=user)
