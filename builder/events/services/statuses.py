"""What each player has handed in, cut down to what the viewer may see."""

from dataclasses import dataclass

from builder.events.models import Format, Player, Status, Submission
from builder.events.services.access import EventAccess
from builder.events.services.submissions import evaluate_submission
from builder.lists import queries
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import Revision
from rules.engine.roster import Roster
from rules.engine.verdict import Verdict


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
    mine: bool = False

    @property
    def list_differs(self) -> bool:
        """Only its player learns that the list has been edited since."""
        if not (self.mine and self.submission):
            return False
        head = queries.heads().filter(fleet_list=self.submission.revision.fleet_list_id).first()
        return head is not None and differs(self.submission, head)

    @property
    def verdict(self) -> Verdict | None:
        return self.evaluated.verdict if self.evaluated else None


def status_of(access: EventAccess, submission: Submission) -> SubmissionStatus:
    evaluated, readable = evaluate_submission(submission), access.may_read(submission)
    errors = evaluated.verdict.errors
    reasons = dict.fromkeys(
        p.message if readable else p.rule or p.code.replace("-", " ").capitalize() for p in errors
    )
    note = submission.note if access.is_mine(submission) or (access.organises and readable) else ""
    where = submission.player, submission.format, submission
    shown, unpriced = evaluated if readable else None, evaluated.verdict.prices_missing
    unchecked = evaluated.verdict.unchecked
    return SubmissionStatus(
        *where,
        not errors,
        tuple(reasons),
        note,
        shown,
        unpriced,
        unchecked,
        access.is_mine(submission),
    )


def statuses(access: EventAccess) -> list[SubmissionStatus]:
    """One for each format and each player who takes part, if the user may see them."""
    found = {(s.player_id, s.format_id): s for s in access.submissions()}
    players = access.event.players.taking_part().select_related("user")
    if not (access.organises or access.sees_all):
        players = players.filter(user=access.user)
    formats = list(access.event.formats.all())
    return [
        status_of(access, found[player.pk, one.pk])
        if (player.pk, one.pk) in found
        else SubmissionStatus(player, one)
        for player in players
        for one in formats
    ]


def differs(submission: Submission, head: Revision) -> bool:
    """Whether the list now has other ships or settings. Its name and notes do not count."""

    def content(roster: Roster) -> tuple[object, ...]:
        return roster.without_notes().selections, {**roster.settings, **submission.format.settings}

    same = head.pk == submission.revision_id
    return not same and content(head.roster) != content(submission.revision.roster)


def handed_in(head: Revision) -> list[tuple[Submission, bool]]:
    """The list's submissions to events to come, and whether it now differs from each."""
    submitted = Submission.objects.filter(revision__fleet_list=head.fleet_list_id)
    # Most lists have none, and the joined query costs much more.
    if not submitted.exists():
        return []
    found = (
        submitted.exclude(status=Status.REPLACED)
        .select_related("player", "format__event", "revision")
        .order_by("format__event", "pk")
    )
    return [
        (one, differs(one, head))
        for one in found
        if one.player.signed_up and not one.format.event.over
    ]
