"""What a campaign's pages, its roster PDF and its API show, worked out from its book."""

from collections.abc import Iterable
from typing import NamedTuple

from builder.campaigns.models import Engagement, Entry, Force, Player
from builder.campaigns.services.book import Book
from rules.engine.campaign import wording
from rules.engine.campaign.changes import Change
from rules.engine.campaign.reports import Report
from rules.engine.campaign.setup import Place
from rules.engine.campaign.ships import Ship
from rules.engine.campaign.state import Fleet
from rules.engine.campaign.wording import Effect


class Standing(NamedTuple):
    player: Player
    fleet: Fleet
    places: list[Place]
    #: Each resource's name, and how much of it the fleet has.
    balances: list[tuple[str, int]]

    @property
    def record(self) -> tuple[int, ...]:
        return tuple(self.fleet.results[key] for key in ("won", "drawn", "lost"))


def standings(book: Book) -> list[Standing]:
    """By places held, battles won, battles drawn and strength. Those who have left come last."""
    setup, state, rows = book.rules.setup, book.state, []
    for player in book.enrolled:
        fleet = state.fleets[player.pk]
        held = [one for one in setup.places if state.holders.get(one.key) == player.pk]
        balances = [(one.name, fleet.balances[one.key]) for one in setup.resources]
        rows.append(Standing(player, fleet, held, balances))
    return sorted(
        rows,
        key=lambda r: (r.fleet.active, len(r.places), r.record[:2], r.fleet.strength),
        reverse=True,
    )


def standing_of(book: Book, player: Player) -> Standing:
    return next(row for row in standings(book) if row.player == player)


class Holding(NamedTuple):
    place: Place
    holder: Player | None
    #: What it yields, or its special rule.
    worth: str


def holdings(book: Book) -> list[Holding]:
    """Those that are held come first."""
    setup, rows = book.rules.setup, []
    for place in setup.places:
        income = f"{place.income:,} {setup.resource_name(place.resource or setup.money.key)}"
        worth = (income * bool(place.income), book.rules.place_traits.get(place.trait, ""))
        holder = book.players.get(book.state.holders.get(place.key, 0))
        rows.append(Holding(place, holder, " · ".join(filter(None, worth))))
    return sorted(rows, key=lambda row: row.holder.pk if row.holder else float("inf"))


class Meter(NamedTuple):
    label: str
    left: int
    most: int
    low: bool


class ShipView(NamedTuple):
    ship: Ship
    #: Why it cannot fight. Empty if it can.
    unfit: str
    conditions: list[str]
    meters: list[Meter]
    tallies: list[tuple[str, int]]


def ship_view(book: Book, ship: Ship) -> ShipView:
    rules, boxed = book.rules, (gauge for gauge in ship.gauges if gauge.boxed)
    return ShipView(
        ship,
        rules.unfit(ship, book.state),
        wording.conditions(rules, ship),
        [Meter(g.label, g.most - ship.marks[g.key], g.most, g.is_low(ship.marks)) for g in boxed],
        [
            (label, ship.tallies[key])
            for key, label in rules.tallies.items()
            if key in ship.tallies or key not in rules.options
        ],
    )


class Told(NamedTuple):
    """What an entry does to one fleet, or to none."""

    player: Player | None
    effects: list[Effect]


def by_fleet(book: Book, effects: Iterable[Effect]) -> list[Told]:
    found: dict[int, list[Effect]] = {}
    for effect in effects:
        found.setdefault(effect.player, []).append(effect)
    return [Told(book.players.get(player), own) for player, own in found.items()]


def told(book: Book, changes: Iterable[Change], reader: int = 0) -> list[Told]:
    return by_fleet(book, wording.effects(book.rules, book.state, changes, reader))


class LedgerRow(NamedTuple):
    entry: Entry
    told: list[Told]
    reversal: Entry | None
    #: The entry that it reverses.
    original: Entry | None


def ledger_row(book: Book, entry: Entry, reader: int, ship: Ship | None = None) -> LedgerRow:
    """With `ship`, it tells only of that ship, and of how its battle went."""
    changes = [
        one
        for one in entry.line.changes
        if not ship or one.ship == ship.key or (one.kind, one.player) == ("result", ship.player)
    ]
    original = book.entry(entry.reverses) if entry.reverses else None
    return LedgerRow(entry, told(book, changes, reader), book.reversals.get(entry.number), original)


def service_record(book: Book, ship: Ship) -> list[LedgerRow]:
    """From its enlisting on, without what has been reversed."""

    def concerns(change: Change) -> bool:
        bought = (change.data or {}).get("ships", ())
        return change.ship == ship.key or any(one["key"] == ship.key for one in bought)

    standing = (one for one in book.entries if one.number not in book.reversals)
    return [
        ledger_row(book, one, 0, ship) for one in standing if any(map(concerns, one.line.changes))
    ]


class BattleSide(NamedTuple):
    force: Force
    score: float
    won: bool
    ships: list[Ship]
    lost: list[Ship]


class BattleView(NamedTuple):
    engagement: Engagement
    title: str
    sides: list[BattleSide]
    report: Report | None


def battle_view(book: Book, engagement: Engagement) -> BattleView:
    report, sides = Report.from_data(engagement.report or {}), []
    for force in engagement.forces.all():
        known = (book.state.ships.get(key) or book.state.struck[key] for key in force.brought)
        ships = sorted(known, key=lambda ship: ship.number)
        lost = [one for one in ships if one.key in report.ships and report.ships[one.key].fate]
        won = report.winner == force.number
        sides.append(BattleSide(force, report.scores[force.number], won, ships, lost))
    return BattleView(
        engagement, book.title_of(engagement), sides, report if engagement.report else None
    )


def plots(book: Book, fleet: Fleet, reader: int) -> list[tuple[int, str]]:
    """From this turn on. Only its own player reads those that are still to come."""
    turn = book.state.turn
    ahead = ((at, text) for at, text in sorted(fleet.plots.items()) if at >= turn)
    return [(at, text if at == turn or reader == fleet.player else "Secret") for at, text in ahead]
