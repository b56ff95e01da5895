"""Building against a format, handing a list in, and the organiser's answer."""

from dataclasses import dataclass, replace

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction

from builder.accounts.viewer import Viewer
from builder.core.counts import require_room
from builder.events.models import Format, Player, Status, Submission
from builder.events.services.access import EventAccess
from builder.events.services.events import blank, place
from builder.lists import queries, quotas, revisions
from builder.lists.evaluation import EvaluatedList, pinned, with_format
from builder.lists.models import FleetList, Revision
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.roster import Roster
from rules.engine.text import check_text
from rules.engine.verdict import Verdict


def under(event_format: Format, roster: Roster) -> EvaluatedList:
    """The roster on the event's rule set, with the format's settings and restrictions.

    A saved roster that the event has no data for stays unchecked. Only other data can tell that it
    is of another game.
    """
    ruleset = event_format.event.ruleset
    if roster.game != ruleset.game.key and not (roster.snapshot and ruleset.has_rows):
        raise Refused(f"That list is not for {ruleset.game.name}.")
    evaluated = pinned(roster, ruleset)
    return evaluated if evaluated.roster.snapshot else with_format(evaluated, event_format)


def evaluate_submission(submission: Submission) -> EvaluatedList:
    """The submitted revision under its format, without the player's private notes."""
    evaluated = under(submission.format, submission.revision.roster.without_notes())
    return replace(evaluated, revision=submission.revision)


@transaction.atomic
def enter(access: EventAccess, *, verdicts_only: bool | None = None) -> Player:
    access.confirm()
    return _enter(access, verdicts_only)


def _enter(access: EventAccess, verdicts_only: bool | None = None) -> Player:
    changes = {} if verdicts_only is None else {"verdicts_only": verdicts_only}
    access.player = place(access.event, {"user": access.user}, **changes)
    return access.player


@transaction.atomic
def build(access: EventAccess, event_format: Format, start: Roster | None = None) -> FleetList:
    """A new list, empty or a copy, that shows the format's verdict as the user edits it."""
    access.confirm(event_format)
    _enter(access)
    name = f"{access.event.name}: {event_format.name}"[: settings.LIMITS.name]
    player = start.player if start else queries.last_player(Viewer(access.user))
    roster = replace(start or blank(access.event).roster, name=name, player=player)
    evaluated = under(event_format, roster)
    return revisions.create(
        Viewer(access.user), evaluated, f"Started the list for {access.event.name}"
    )


def obstacle(access: EventAccess, current: Submission | None) -> str:
    """Why the user cannot submit a list now, or an empty string if they can."""
    returned = current is not None and current.status == Status.RETURNED
    if not access.event.closed or returned or (access.player and access.player.may_be_late):
        return ""
    reason = (
        "The lists have been revealed" if access.event.revealed_at else "The deadline has passed"
    )
    return f"{reason}. An organiser can allow you a late submission."


def warnings(fleet_list: FleetList) -> list[str]:
    found = []
    if fleet_list.listings.exists():
        found.append("This list is in a club's library, so its members can already read it.")
    if fleet_list.shares.exists():
        found.append("This list has a share link, so anyone with the link can already read it.")
    return found


@transaction.atomic
def submit(access: EventAccess, event_format: Format, revision: Revision) -> Submission:
    """Freeze one of the user's revisions. An illegal list is taken too, and flagged."""
    access.confirm(event_format)
    own = queries.owned(Viewer(access.user)).filter(pk=revision.fleet_list_id)
    if not own.select_for_update().exists():
        raise PermissionDenied("You can submit only your own lists.")
    player = _enter(access)
    if reason := obstacle(access, _current(player, event_format)):
        raise Refused(reason)
    under(event_format, revision.roster)
    return _record(player, event_format, revision)


@transaction.atomic
def submit_for(
    access: EventAccess, player: Player, event_format: Format, roster: Roster
) -> Submission:
    """The organiser enters a list for a player who has no account, at any time."""
    access.confirm_organiser(player, event_format)
    if player.user_id or not player.name:
        raise Refused(f"{player} signed up with an account, so only they can hand in a list.")
    refusal = "You have entered as many lists as one organiser can in a day. Try again tomorrow."
    quotas.draw(Viewer(access.user), len(listfile.compact(roster)), refusal)
    fleet_list = revisions.create(Viewer(), under(event_format, roster), "Entered by an organiser")
    return _record(player, event_format, fleet_list.revisions.get())


def _current(player: Player, event_format: Format) -> Submission | None:
    return player.submissions.filter(format=event_format).exclude(status=Status.REPLACED).first()


def _record(player: Player, event_format: Format, revision: Revision) -> Submission:
    if current := _current(player, event_format):
        if current.revision_id == revision.pk and current.status != Status.RETURNED:
            return current
        handed_in = player.submissions.filter(format=event_format)
        refusal = "A player can make {} for one format, so the last one stands."
        require_room(handed_in, settings.LIMITS.submissions, "submission", refusal)
        current.status = Status.REPLACED
        current.save(update_fields=["status"])
    return Submission.objects.create(player=player, format=event_format, revision=revision)


@transaction.atomic
def review(access: EventAccess, submission: Submission, status: str, note: str = "") -> None:
    """Accept a list, or return it. A returned list may be handed in again after the deadline."""
    terms = submission.format.settings, submission.format.extras
    access.confirm_organiser(submission.format)
    if status == Status.ACCEPTED and terms != (
        submission.format.settings,
        submission.format.extras,
    ):
        raise Refused("The format has just been changed. Look at the list's verdict again.")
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
class SubmissionStatus:
    """What one player has submitted for one format, cut down to what the viewer may see."""

    player: Player
    format: Format
    submission: Submission | None = None
    legal: bool | None = None
    #: Why it is illegal. Where the list is hidden, only the names of the rules.
    reasons: tuple[str, ...] = ()
    note: str = ""
    #: None where the list is hidden.
    evaluated: EvaluatedList | None = None
    prices_missing: bool = False
    unchecked: bool = False

    @property
    def verdict(self) -> Verdict | None:
        return self.evaluated.verdict if self.evaluated else None


def status_of(access: EventAccess, submission: Submission) -> SubmissionStatus:
    evaluated, readable = evaluate_submission(submission), access.may_read(submission)
    errors = evaluated.verdict.errors
    reasons = dict.fromkeys(p.message if readable else p.rule or p.code for p in errors)
    note = submission.note if access.is_mine(submission) or (access.organises and readable) else ""
    where = submission.player, submission.format, submission
    shown, unpriced = evaluated if readable else None, evaluated.verdict.prices_missing
    unchecked = evaluated.verdict.unchecked
    return SubmissionStatus(*where, not errors, tuple(reasons), note, shown, unpriced, unchecked)


def statuses(access: EventAccess) -> list[SubmissionStatus]:
    """A status for each player and format that the user may see, even with no submission yet."""
    found = {(s.player_id, s.format_id): s for s in access.submissions()}
    players = access.event.players.select_related("user")
    formats = list(access.event.formats.all())
    return [
        status_of(access, found[player.pk, one.pk])
        if (player.pk, one.pk) in found
        else SubmissionStatus(player, one)
        for player in (
            players if access.organises or access.sees_all else players.filter(user=access.user)
        )
        for one in formats
    ]
