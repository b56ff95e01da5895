"""Building against a format, handing a list in, and the organiser's answer."""

from dataclasses import dataclass, replace

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction

from builder.accounts.viewer import Viewer
from builder.events.models import Format, Player, Status, Submission
from builder.events.services.organising import blank
from builder.events.services.seats import Seat
from builder.lists.models import FleetList, Revision
from builder.lists.services import writing
from builder.lists.services.opening import Opened, bound, pinned
from rules.engine.limits import Refused
from rules.engine.roster import Roster
from rules.engine.text import check_text
from rules.engine.verdict import Verdict


def under(event_format: Format, roster: Roster) -> Opened:
    """The roster on the event's rule set, with the format's settings and restrictions."""
    ruleset = event_format.event.ruleset
    if roster.game != ruleset.game.key:
        raise Refused(f"That list is not for {ruleset.game.name}.")
    return bound(pinned(roster, ruleset), event_format)


def open_submission(submission: Submission) -> Opened:
    """Notes are the player's own, and are never handed in."""
    opened = under(submission.format, submission.revision.roster.without_notes())
    return replace(opened, revision=submission.revision)


def enter(seat: Seat, *, verdicts_only: bool | None = None) -> Player:
    changes = {} if verdicts_only is None else {"verdicts_only": verdicts_only}
    seat.player = seat.event.players.update_or_create(user=seat.user, defaults=changes)[0]
    return seat.player


@transaction.atomic
def build(seat: Seat, event_format: Format, start: Roster | None = None) -> FleetList:
    """A new list, empty or a copy, that shows the format's verdict as the user edits it."""
    enter(seat)
    name = f"{seat.event.name}: {event_format.name}"[: settings.LIMITS.name]
    opened = under(event_format, replace(start or blank(seat.event).roster, name=name))
    return writing.create(Viewer(seat.user), opened, f"Started the list for {seat.event.name}")


def obstacle(seat: Seat, current: Submission | None) -> str:
    """Why the user cannot hand a list in now, or nothing."""
    returned = current is not None and current.status == Status.RETURNED
    if not seat.event.closed or returned or (seat.player and seat.player.may_be_late):
        return ""
    reason = "The lists have been revealed" if seat.event.revealed_at else "The deadline has passed"
    return f"{reason}. An organiser can allow you a late submission."


def warnings(fleet_list: FleetList) -> list[str]:
    found = []
    if fleet_list.listings.exists():
        found.append("This list is in a club's library, so its members can already read it.")
    if fleet_list.shares.exists():
        found.append("This list has a share link, so anyone with the link can already read it.")
    return found


@transaction.atomic
def submit(seat: Seat, event_format: Format, revision: Revision) -> Submission:
    """Freeze one of the user's revisions. An illegal list is taken too, and flagged."""
    if revision.fleet_list.owner_id != seat.user.pk:
        raise PermissionDenied("You can submit only your own lists.")
    player = enter(seat)
    if reason := obstacle(seat, _current(player, event_format)):
        raise Refused(reason)
    under(event_format, revision.roster)
    return _record(player, event_format, revision)


@transaction.atomic
def submit_for(seat: Seat, player: Player, event_format: Format, roster: Roster) -> Submission:
    """The organiser enters a list for a player who has no account, at any time."""
    seat.require_organiser()
    if player.user_id or not player.name:
        raise Refused(f"{player} signed up with an account, so only they can hand in a list.")
    fleet_list = writing.create(Viewer(), under(event_format, roster), "Entered by an organiser")
    return _record(player, event_format, fleet_list.revisions.get())


def _current(player: Player, event_format: Format) -> Submission | None:
    Player.objects.select_for_update().get(pk=player.pk)
    return player.submissions.filter(format=event_format).exclude(status=Status.REPLACED).first()


def _record(player: Player, event_format: Format, revision: Revision) -> Submission:
    if current := _current(player, event_format):
        if current.revision_id == revision.pk and current.status != Status.RETURNED:
            return current
        current.status = Status.REPLACED
        current.save(update_fields=["status"])
    return Submission.objects.create(player=player, format=event_format, revision=revision)


def review(seat: Seat, submission: Submission, status: str, note: str = "") -> None:
    """Accept a list, or return it. A returned list may be handed in again after the deadline."""
    seat.require_organiser()
    check_text(note, "The note", settings.LIMITS.notes)
    if status not in (Status.ACCEPTED, Status.RETURNED):
        raise Refused("A list can be accepted or returned.")
    if status == Status.RETURNED and not note.strip():
        raise Refused("Write a note, so that the player knows why the list is returned.")
    current = Submission.objects.filter(pk=submission.pk).exclude(status=Status.REPLACED)
    if not current.update(status=status, note=note.strip()):
        raise Refused("The player has replaced that list. Look at the new one.")
    submission.status, submission.note = status, note.strip()


@dataclass(frozen=True)
class Standing:
    """One player's place in one format, holding only what one seat may know."""

    player: Player
    format: Format
    submission: Submission | None = None
    legal: bool | None = None
    #: Why it is illegal. Where the list is hidden, only the names of the rules.
    reasons: tuple[str, ...] = ()
    note: str = ""
    #: None where the list is hidden.
    opened: Opened | None = None

    @property
    def verdict(self) -> Verdict | None:
        return self.opened.verdict if self.opened else None


def standing(seat: Seat, submission: Submission) -> Standing:
    opened, readable = open_submission(submission), seat.may_read(submission)
    errors = opened.verdict.errors
    reasons = dict.fromkeys(p.message if readable else p.rule or p.code for p in errors)
    note = submission.note if seat.is_mine(submission) or (seat.organises and readable) else ""
    where = submission.player, submission.format, submission
    return Standing(*where, not errors, tuple(reasons), note, opened if readable else None)


def standings(seat: Seat) -> list[Standing]:
    """Every player and format that the seat may know of, with those that are missing."""
    found = {(s.player_id, s.format_id): s for s in seat.submissions()}
    players = seat.event.players.select_related("user")
    formats = list(seat.event.formats.all())
    return [
        standing(seat, found[player.pk, one.pk])
        if (player.pk, one.pk) in found
        else Standing(player, one)
        for player in (
            players if seat.organises or seat.sees_all else players.filter(user=seat.user)
        )
        for one in formats
    ]
