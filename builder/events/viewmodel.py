"""What an event's pages show of the viewer's own place and lists."""

from dataclasses import dataclass
from typing import Any

from builder.accounts.viewer import Viewer
from builder.events.models import Event, Format
from builder.events.services import places, reports, sign_up, statuses, submissions
from builder.events.services.access import EventAccess
from builder.lists import queries
from builder.lists.models import FleetList


@dataclass(frozen=True)
class FormatCard:
    format: Format
    terms: list[str]
    status: statuses.SubmissionStatus | None
    obstacle: str
    #: The newest list that the viewer is building for it.
    draft: FleetList | None
    #: The list that they handed in, if it now differs from what the organiser has.
    changed: FleetList | None

    @property
    def awaited(self) -> bool:
        """The viewer has handed in no list for it, and it is not too late."""
        return not self.status and not (self.obstacle and self.format.event.closed)


def format_cards(access: EventAccess) -> list[FormatCard]:
    own = {one.format_id: one for one in access.submissions().filter(player__user=access.user)}
    kept = queries.heads().filter(
        Viewer(access.user).owns("fleet_list__"), fleet_list__binned_at=None
    )
    building = kept.filter(format__event=access.event).order_by("created_at")
    drafts = {head.format_id: head.fleet_list for head in building}
    sent = kept.filter(fleet_list__in=[one.revision.fleet_list_id for one in own.values()])
    heads = {head.fleet_list_id: head for head in sent}
    cards = []
    for one in access.event.formats.all():
        status, changed = None, None
        if submission := own.get(one.pk):
            status = statuses.status_of(access, submission)
            head = heads.get(submission.revision.fleet_list_id)
            changed = head.fleet_list if head and statuses.differs(submission, head) else None
        obstacle = submissions.obstacle(access, submission)
        cards.append(
            FormatCard(one, reports.terms(one), status, obstacle, drafts.get(one.pk), changed)
        )
    return cards


def sign_up_context(event: Event, access: EventAccess | None) -> dict[str, Any]:
    """For events/sign_up.html. A stranger has no `access`."""
    player = access.player if access else None
    return {
        "access": access,
        "event": event,
        "game": event.ruleset.game,
        "me": player,
        "position": places.position(player) if player else 0,
        "entered": event.players.taking_part().count(),
        "waiting": event.players.waiting().count(),
        "full": places.is_full(event),
        "sign_up_obstacle": sign_up.obstacle(event, player, access),
    }
