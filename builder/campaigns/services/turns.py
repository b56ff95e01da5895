"""A turn has two steps: battles, and then income and repairs. An organiser moves it on."""

from django.db import transaction

from builder.campaigns.models import Entry
from builder.campaigns.services import ledger
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.services.book import Book
from rules.engine.campaign.changes import BATTLES, ENDED, REPAIRS, Change
from rules.engine.campaign.orders import Plan
from rules.engine.limits import Refused
from rules.engine.text import counted


def following(book: Book) -> tuple[int, str]:
    state = book.state
    return (state.turn, REPAIRS) if state.step == BATTLES else (state.turn + 1, BATTLES)


@transaction.atomic
def advance(at: CampaignAccess, turn: int, step: str) -> None:
    """Moves on to that step. If the campaign is there already, nothing happens."""
    at = at.confirm()
    at.require_organiser()
    book, rules, state = at.book, at.book.rules, at.book.state
    if (turn, step) == (state.turn, state.step):
        return
    book.require_under_way()
    if (turn, step) not in (following(book), (state.turn, ENDED)):
        raise Refused(f"That is not the next step. The campaign is at “{at.campaign.stage}”.")
    if waiting := book.open_engagements:
        raise Refused(
            f"{counted(len(waiting), 'battle is', 'battles are')} not over, such as "
            f"{book.title_of(waiting[0])}. Confirm each report, or call the battle off."
        )
    changes, name = [Change("step", key=step, amount=turn)], f"{rules.turn_noun} {turn}"
    if step == REPAIRS:
        reason = f"Income for {name}"
        changes += [change for fleet in state.active for change in rules.income(state, fleet)]
    elif step == BATTLES:
        reason = f"Began {name}"
        changes += rules.new_turn(state)
    else:
        reason = "Ended the campaign"
    ledger.record(book, at.user, Entry.Kind.STEP, Plan(reason, tuple(changes)))
