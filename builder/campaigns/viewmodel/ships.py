"""A ship as it stands today."""

from typing import NamedTuple

from builder.campaigns.services.book import Book
from rules.engine.campaign import wording
from rules.engine.campaign.ships import Ship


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
