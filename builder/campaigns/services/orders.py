"""What a player spends and orders between battles, and what an organiser awards."""

from collections.abc import Mapping
from functools import cache

from django.db import transaction

from builder.campaigns.models import Entry, Player
from builder.campaigns.services import ledger, players
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.services.book import Book
from builder.lists.evaluation import evaluate_list
from rules.engine.campaign import awards, plain_orders, reinforcements
from rules.engine.campaign.orders import Order, Plan, shortfall
from rules.engine.campaign.ships import Ship
from rules.engine.limits import Refused
from rules.engine.roster import Roster

GONE = "That order is not open now. It may have been given already: look in the ledger."


def in_battle(book: Book) -> set[str]:
    """The ships whose battles have no confirmed report yet."""
    forces = (force for one in book.open_engagements for force in one.forces.all())
    return {key for force in forces for key in force.brought}


def for_ship(at: CampaignAccess, ship: Ship, fighting: set[str]) -> list[Order]:
    book, player = at.book, at.book.players[ship.player]
    if at.campaign.ended or not (at.runs(player) and player.active) or ship.fate:
        return []
    in_port = ship.key not in fighting and ship.back_on <= book.state.turn
    own = book.rules.ship_orders(book.state, ship) if in_port else ()
    return [*own, plain_orders.rename(ship)]


def for_fleet(at: CampaignAccess, player: Player) -> list[Order]:
    if at.campaign.ended or not (at.runs(player) and player.active):
        return []
    book, lists = at.book, players.own_lists(at)
    rules, fleet = book.rules, book.state.fleets[player.pk]

    @cache
    def read(list_id: str) -> Roster:
        return evaluate_list(lists.get(pk=list_id)).under(at.campaign.ruleset).roster

    names = dict(lists.values_list("pk", "name")[: players.MOST_LISTS_OFFERED])
    found = [
        *rules.fleet_orders(book.state, fleet),
        reinforcements.from_list(rules, fleet, names, read),
    ]
    return found + list(awards.orders(rules, book.state, fleet) if at.organises else ())


def find(at: CampaignAccess, player: Player, key: str, ship_key: str = "") -> Order:
    at.require_runs(player)
    at.book.require_under_way()
    if not ship_key:
        found = for_fleet(at, player)
    elif (ship := at.book.state.ships.get(ship_key)) and ship.player == player.pk:
        found = for_ship(at, ship, in_battle(at.book))
    else:
        raise Refused("That is not on this roster.")
    for order in found:
        if order.key == key:
            return order
    raise Refused(GONE)


def obstacle(book: Book, order: Order, plan: Plan) -> str:
    """An organiser's penalty may leave a fleet in debt, but its own spending may not."""
    return "" if order.key in awards.KEYS else shortfall(plan.changes, book.state, book.rules.setup)


def surprises(order: Order, price: int, seen: int) -> bool:
    """Whether the rules charge other than what the giver saw. What they typed is no surprise."""
    return price != seen and not (order.priced_by_player or order.key in awards.KEYS)


@transaction.atomic
def give(
    at: CampaignAccess,
    player_id: int,
    order_key: str,
    given: Mapping[str, object],
    *,
    ship: str = "",
    price: int | None = None,
    key: str = "",
) -> Entry:
    """With `price`, which its giver saw, it is refused if it costs anything else."""
    at = at.confirm()
    book = at.book
    if again := book.with_key(key):
        return again
    order = find(at, book.player(player_id), order_key, ship)
    plan = order.plan(given)
    if why := obstacle(book, order, plan):
        raise Refused(why)
    is_award = order.key in awards.KEYS
    if price is not None and surprises(order, plan.price, price):
        cost = book.rules.setup.in_words(plan.price)
        raise Refused(f"That comes to {cost}. Nothing is spent yet: send it again to pay that.")
    return ledger.record(
        book, at.user, Entry.Kind.AWARD if is_award else Entry.Kind.ORDER, plan, key
    )


def usual_price(order: Order) -> int | None:
    """With its inputs as they start. None if the player must enter something first."""
    try:
        return None if order.priced_by_player else order.plan({}).price
    except Refused:
        return None
