"""Taking an entry back, by a new entry."""

from collections.abc import Collection

from django.db import transaction

from builder.campaigns import notices
from builder.campaigns.models import Engagement, Entry
from builder.campaigns.services import ledger
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.services.book import Book
from rules.engine.campaign import reversal
from rules.engine.campaign.changes import BATTLES
from rules.engine.campaign.orders import MOST_TEXT, Plan
from rules.engine.limits import Refused
from rules.engine.text import check_text


def obstacle(at: CampaignAccess, entry: Entry, along: Collection[int] = ()) -> str:
    """Why the user cannot reverse it, together with the entries `along`. Empty if they can."""
    book = at.book
    if entry.number in book.reversals:
        return "It has been reversed."
    if entry.kind == Entry.Kind.REVERSAL:
        return "A reversal is final. Enter the original again instead."
    if entry.kind == Entry.Kind.SETUP:
        return "This is changed on the campaign's Rules page."
    if entry.kind == Entry.Kind.PRESENCE:
        return "A player leaves and comes back on their roster's page."
    if entry.kind == Entry.Kind.STEP and at.organises:
        return _step_obstacle(book, entry, along)
    own = (
        entry.kind == Entry.Kind.ORDER and entry.author == at.user and entry.turn == book.state.turn
    )
    if not (at.organises or own):
        turn = book.rules.turn_noun
        return f"Only an organiser can reverse it. You can reverse your own orders of this {turn}."
    if not at.organises and (_is_final(entry) or dependents(book, entry)):
        return "Dice or later entries depend on it, so only an organiser can reverse it."
    return "The campaign has ended. Reverse its ending first." if at.campaign.ended else ""


def _is_final(entry: Entry) -> bool:
    """A player does not take back a roll, or a plot."""
    changes = entry.line.changes
    return any(
        one.kind == "plot" or (one.kind in ("tally", "rating") and one.text) for one in changes
    )


def _step_obstacle(book: Book, entry: Entry, along: Collection[int]) -> str:
    later = (one for one in book.entries[entry.number :] if one.kind == Entry.Kind.STEP)
    if any(one.number not in book.reversals and one.number not in along for one in later):
        return "The campaign has moved on since. Reverse its later steps first."
    began = entry.line.changes[0].key == BATTLES
    standing = (one for one in book.engagements if one.status != Engagement.Status.CANCELLED)
    if began and any(one.turn >= entry.turn for one in standing):
        return "Battles have been arranged since. Call them off first."
    return ""


def dependents(book: Book, entry: Entry) -> list[Entry]:
    return [book.entry(line.number) for line in reversal.dependents(book.lines, entry.line)]


@transaction.atomic
def reverse(
    at: CampaignAccess,
    number: int,
    reason: str,
    *,
    along: Collection[int] = (),
    seen: int | None = None,
) -> None:
    """`along` numbers dependent entries to reverse too. `seen` is the newest that was on show."""
    at = at.confirm()
    book, entry = at.book, at.book.entry(number)
    if number in book.reversals:
        return
    check_text(reason := " ".join(reason.split()), "The reason", MOST_TEXT)
    if not reason:
        raise Refused("Give a reason, for the ledger.")
    if seen not in (None, len(book.entries)):
        raise Refused(
            "The ledger has new entries. Look at what this touches now, and send it again."
        )
    if set(along) - {one.number for one in dependents(book, entry)}:
        raise Refused("Only entries that depend on this one can be reversed with it.")
    doomed = [book.entry(one) for one in sorted({number, *along}, reverse=True)]
    for one in doomed:
        if why := obstacle(at, one, along):
            raise Refused(f"Entry {one.number}: {why}")
    for one in doomed:
        if one.engagement_id:
            _reopen(book.engagement(one.engagement_id))
        ledger.record(book, at.user, Entry.Kind.REVERSAL, Plan(reason), reverses=one.number)
    for waiting in at.campaign.engagements.filter(status=Engagement.Status.OPEN):
        if any(force.player_id not in book.state.fleets for force in waiting.forces.all()):
            ledger.cancel(waiting)


def _reopen(engagement: Engagement) -> None:
    """Its report stays, to be corrected and confirmed again."""
    engagement.status, engagement.version = Engagement.Status.OPEN, engagement.version + 1
    engagement.save(update_fields=["status", "version"])
    engagement.forces.update(confirmed=False)
    users = [force.player.user_id for force in engagement.forces.all()]
    notices.battle_news(engagement, users, f"The report of {engagement} was reversed")
