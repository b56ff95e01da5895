"""What higher apps add to an event. They register in `ready()`, so this imports none of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from builder.events.models import Event, Player
from builder.events.services.access import EventAccess


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Addition:
    """Links and a section, above the lists and players of an event's page."""

    links: Sequence[Link] = ()
    #: Included with the page's context, in which `section` is the mapping below.
    template: str = ""
    section: Mapping[str, object] = field(default_factory=dict)


event_page: list[Callable[[EventAccess], Addition]] = []
#: Asked only if the organiser has made both the event and its players public.
public_page: list[Callable[[Event], Addition]] = []

#: Whether the app holds a record of the player, such as a game. Their row is then never deleted.
record_keepers: list[Callable[[Player], bool]] = []

#: Each matches events that have been played to their end, whatever their dates say.
finished: list[Q] = []

# These are called in the write's transaction, with the club locked.

#: The player is about to withdraw or be removed. To raise Refused stops that, unless they are
#: leaving the club or the site.
on_withdrawal: list[Callable[[Player], None]] = []
#: The event is about to be deleted. To raise Refused keeps it.
on_event_deletion: list[Callable[[Event], None]] = []


def has_record(player: Player) -> bool:
    return player.submissions.exists() or any(keeps(player) for keeps in record_keepers)
