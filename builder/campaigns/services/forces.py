"""Drawing a battle's force from the roster, in the editor, and sending it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction

from builder.accounts.viewer import Viewer
from builder.campaigns import notices
from builder.campaigns.models import Engagement, Force
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.services.book import Book
from builder.lists import revisions
from builder.lists.evaluation import EvaluatedList, evaluate_list, pinned, with_overlay
from builder.lists.models import FleetList
from builder.lists.overlays import Banner
from rules.engine import listfile
from rules.engine.campaign import force as force_evaluation
from rules.engine.campaign.muster import Muster
from rules.engine.limits import Refused
from rules.engine.protocol import Evaluation
from rules.engine.roster import Roster
from rules.engine.verdict import Verdict

OVERLAY, MOST_PROBLEMS_TOLD = "campaign-force", 3


@dataclass(frozen=True, eq=False)
class ForceOverlay:
    key: str
    banner: Banner
    muster: Muster
    refusal: str = "The campaign fixes that. Names and refits are changed on your roster."

    def prepared(self, roster: Roster) -> Roster:
        return self.muster.prepared(roster)

    def evaluate(self, roster: Roster) -> Evaluation:
        return force_evaluation.evaluate(self.muster, roster)


def is_settled(engagement: Engagement) -> bool:
    """Its forces can no longer change."""
    return not engagement.is_open or bool(engagement.battle_id or engagement.report)


def find_overlay(force_id: str) -> ForceOverlay | None:
    """Once the battle has begun, its draft is an ordinary list."""
    found = Force.objects.select_related("engagement__campaign__ruleset__game").filter(pk=force_id)
    if (force := found.first()) is None or is_settled(force.engagement):
        return None
    return _overlay(Book(force.engagement.campaign), force)


def _overlay(book: Book, force: Force) -> ForceOverlay:
    address = force.engagement.get_absolute_url()
    text = f"{book.campaign}: {book.title_of(force.engagement)}"
    banner = Banner(text, book.campaign.get_absolute_url(), "Send to battle…", address)
    return ForceOverlay(f"{OVERLAY}:{force.pk}", banner, muster_of(book, force))


def muster_of(book: Book, force: Force) -> Muster:
    engaged, own = dict[str, str](), force.engagement
    for other in book.engagements:
        if other == own or other.status == Engagement.Status.CANCELLED:
            continue
        why = f"Sent to {book.title_of(other)}"
        if other.turn == own.turn or other.is_open:
            when = (
                f" this {book.rules.turn_noun}" if other.turn == own.turn else ", not yet reported"
            )
            ships = (book.state.ships.get(key) for one in other.forces.all() for key in one.brought)
            engaged |= {ship.purchase: why + when for ship in ships if ship}
    fleet = book.state.fleets[force.player_id]
    return Muster(book.rules, book.state, fleet, force.settings, engaged)


def verdict_of(muster: Muster, roster: Roster) -> Verdict:
    return force_evaluation.evaluate(muster, roster).verdict


def own_force(at: CampaignAccess, engagement: Engagement) -> Force | None:
    return next((one for one in engagement.forces.all() if one.player == at.player), None)


def draft_of(force: Force) -> EvaluatedList | None:
    """None if there is none, or its player has binned it or moved it to other rules."""
    if force.draft is None or force.draft.binned_at:
        return None
    evaluated = evaluate_list(force.draft)
    return evaluated if evaluated.overlay else None


@transaction.atomic
def draw(at: CampaignAccess, engagement_id: int) -> FleetList:
    """The list in which the user chooses their force. It is made once."""
    at, force = _unsettled(at, engagement_id)
    if force.draft is None or draft_of(force) is None:
        overlay = _overlay(at.book, force)
        name = f"{at.book.title_of(force.engagement)}: {force.player.title}"
        roster = replace(overlay.muster.force(), name=name[: settings.LIMITS.name])
        evaluated = with_overlay(pinned(roster, at.campaign.ruleset), overlay)
        force.draft = revisions.create(Viewer(at.user), evaluated, f"Started for {at.campaign}")
        force.save(update_fields=["draft"])
    return force.draft


@transaction.atomic
def send(
    at: CampaignAccess, engagement_id: int, purchases: Sequence[str] | None = None, seen: int = 0
) -> None:
    """Sends those purchases, or else the draft if it is still at the revision `seen`."""
    at, force = _unsettled(at, engagement_id)
    muster = muster_of(at.book, force)
    if purchases is not None:
        if strays := set(purchases) - set(muster.fleet.purchases):
            raise Refused(f"“{min(strays)[:60]}” is not on your roster.")
        roster = muster.force(muster.fleet.purchases[key] for key in purchases)
    elif (draft := draft_of(force)) is None:
        raise Refused("Draw your force first.")
    elif draft.revision and draft.revision.number != seen:
        raise Refused("Your force has changed since this page was opened. Look, and send it again.")
    else:
        roster = draft.roster
    if errors := verdict_of(muster, roster).errors:
        told = " ".join(error.message for error in errors[:MOST_PROBLEMS_TOLD])
        raise Refused(f"That force cannot be sent. {told}")
    if not muster.taken(roster):
        raise Refused("That force is empty.")
    before, engagement = force.document, force.engagement
    store(force, muster, roster)
    other = next(one for one in engagement.forces.all() if one != force)
    if before and other.sent and force.document != before:
        news = f"Your opponent has changed their force for {at.book.title_of(engagement)}"
        notices.battle_news(engagement, [other.player.user_id], news)


def store(force: Force, muster: Muster, roster: Roster) -> None:
    taken = muster.taken(roster)
    force.document = listfile.dump(
        replace(roster.without_notes(), name=force.player.title, player="")
    )
    force.purchases = [one.selection.id for one in taken]
    force.brought = {ship.key: dict(+ship.marks) for one in taken for ship in one.afloat}
    force.save(update_fields=["document", "purchases", "brought"])


def differs(force: Force, draft: EvaluatedList) -> bool:
    """Whether the draft is something other than what was sent."""
    sent = listfile.restore(force.document).selections if force.document else None
    return sent != draft.roster.without_notes().selections


def require_both(book: Book, engagement: Engagement) -> None:
    if waiting := next((one for one in engagement.forces.all() if not one.sent), None):
        raise Refused(f"{waiting.player} has not sent a force to {book.title_of(engagement)} yet.")


def _unsettled(at: CampaignAccess, engagement_id: int) -> tuple[CampaignAccess, Force]:
    at = at.confirm()
    engagement = at.book.engagement(engagement_id)
    if (force := own_force(at, engagement)) is None:
        raise PermissionDenied("You are not one of that battle's two players.")
    if is_settled(engagement):
        raise Refused("That battle has begun or is over, so its forces are fixed.")
    return at, force
