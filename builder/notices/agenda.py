"""What is next for a user. It is worked out when it is shown, from what apps have registered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum

from builder.accounts.models import User

#: The most items that one source gives.
MOST = 20
_NEVER = datetime.max.replace(tzinfo=UTC)


class Urgency(IntEnum):
    #: A game to play now.
    NOW = 0
    #: Something that waits for the user, such as a list to hand in.
    TO_DO = 1
    #: Only a date to know. The site's first page leaves it out.
    LATER = 2


@dataclass(frozen=True)
class Item:
    #: Where it is, such as the event's name.
    place: str
    title: str
    address: str
    urgency: Urgency
    detail: str = ""
    when: datetime | None = None
    #: An id of the place. Its items for later are left out while it has more urgent ones.
    subject: str = ""


#: Each gives only what the user may see now, in a number of queries that does not grow with it.
sources: list[Callable[[User], Iterable[Item]]] = []


def items(user: User) -> list[Item]:
    found = [item for source in sources for item in source(user)]
    pressing = {item.subject for item in found if item.subject and item.urgency < Urgency.LATER}
    shown = (item for item in found if item.urgency < Urgency.LATER or item.subject not in pressing)
    return sorted(shown, key=lambda item: (item.urgency, item.when or _NEVER))
