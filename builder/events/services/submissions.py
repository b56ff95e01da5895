"""Building against a format, handing a list in, and the organiser's answer."""

from dataclasses import replace

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from builder.accounts.viewer import Viewer
from builder.core.counts import require_room
from builder.events import notices
from builder.events.models import Format, Player, PlayerState, Status, Submission
from builder.events.services import sign_up
from builder.events.services.access import EventAccess
from builder.events.services.events import blank
from builder.lists import queries, quotas, revisions
from builder.lists.evaluation import EvaluatedList, pinned, with_format
from builder.lists.models import FleetList, Revision
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.roster import Roster
from rules.engine.text import check_text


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
def build(access: EventAccess, event_format: Format, start: Roster | None = None) -> FleetList:
    """A new list, empty or a copy, that shows the format's verdict as the user edits it."""
    access.confirm(event_format)
    # An organiser may be building it for someone else.
    if not (access.player or access.organises or sign_up.obstacle(access.event, None, access)):
        access.player = sign_up.take_place(access.event, access.user, access)
    name = f"{access.event.name}: {event_format.name}"[: settings.LIMITS.name]
    player = start.player if start else queries.last_player(Viewer(access.user))
    roster = replace(start or blank(access.event).roster, name=name, player=player)
    evaluated = under(event_format, roster)
    return revisions.create(
        Viewer(access.user), evaluated, f"Started the list for {access.event.name}"
    )


def obstacle(access: EventAccess, current: Submission | None) -> str:
    """Why the user cannot submit a list now, or an empty string if they can."""
    event, player = access.event, access.player
    if reason := sign_up.obstacle(event, player, access):
        return reason
    if player and player.state in (PlayerState.WITHDRAWN, PlayerState.REMOVED):
        return "You are no longer playing. Sign up again to hand in a list."
    if player and player.may_be_late:
        return ""
    if event.revealed_at:
        return "The lists have been revealed. An organiser can allow you a late submission."
    if event.closed and not (current and current.status == Status.RETURNED):
        return "The deadline has passed. An organiser can allow you a late submission."
    return ""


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
    if reason := obstacle(access, own_submission(access, event_format)):
        raise Refused(reason)
    under(event_format, revision.roster)
    access.player = player = sign_up.take_place(access.event, access.user, access)
    notices.handed_in(player, event_format)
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


def own_submission(access: EventAccess, event_format: Format) -> Submission | None:
    return _current(access.player, event_format) if access.player else None


def _current(player: Player, event_format: Format) -> Submission | None:
    return player.submissions.filter(format=event_format).exclude(status=Status.REPLACED).first()


def _record(player: Player, event_format: Format, revision: Revision) -> Submission:
    if current := _current(player, event_format):
        if current.revision_id == revision.pk and current.status != Status.RETURNED:
            return current
        if current.revision_id == revision.pk and event_format.event.revealed_at:
            # It is the list that everyone saw, so it must not show as changed.
            current.status, current.note, current.reviewed_at = Status.SUBMITTED, "", None
            current.save()
            return current
        handed_in = player.submissions.filter(format=event_format)
        refusal = "A player can make {} for one format, so the last one stands."
        require_room(handed_in, settings.LIMITS.submissions, "submission", refusal)
        current.status = Status.REPLACED
        current.save(update_fields=["status"])
    return Submission.objects.create(player=player, format=event_format, revision=revision)


@transaction.atomic
def review(
    access: EventAccess, submission: Submission, status: str, note: str = "", digest: str = ""
) -> None:
    """Accept a list, or return it. A returned list may be handed in again until the reveal.

    `digest` is that of the format under which the organiser saw the verdict.
    """
    digest = digest or submission.format.digest
    access.confirm_organiser(submission.format, submission.player)
    current = Submission.objects.filter(pk=submission.pk).exclude(status=Status.REPLACED)
    if not current.exists():
        raise Refused(f"{submission.player} has replaced that list. Look at the new one.")
    if not submission.player.signed_up:
        raise Refused(f"{submission.player} is no longer playing.")
    if status == Status.ACCEPTED and digest != submission.format.digest:
        raise Refused("The format has just been changed. Look at the list's verdict again.")
    check_text(note, "The note", settings.LIMITS.notes)
    if status not in (Status.ACCEPTED, Status.RETURNED):
        raise Refused("A list can be accepted or returned.")
    if status == Status.RETURNED and not note.strip():
        raise Refused("Write a note, so that the player knows why the list is returned.")
    submission.status, submission.note = status, note.strip()
    submission.reviewed_at = timezone.now()
    submission.save(update_fields=["status", "note", "reviewed_at"])
    notices.reviewed(access.event, submission, access.user)


def to_review(access: EventAccess, submission_id: int) -> Submission:
    """Finds one that is out of date too, so that `review` can say what became of it."""
    found = Submission.objects.filter(format__event=access.event)
    if not access.organises:
        found = access.submissions()
    return get_object_or_404(
        found.select_related("format__event", "player__user"), pk=submission_id
    )
