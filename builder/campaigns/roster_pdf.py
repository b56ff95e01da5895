"""A roster as a PDF, in its present state."""

from typing import Any

from builder.campaigns import viewmodel
from builder.campaigns.models import Player
from builder.campaigns.services.book import Book
from builder.core import jobs
from builder.exports.pdf import PAPERS
from builder.exports.typesetter import typeset
from rules.engine.campaign.ships import Ship

#: Of one ship, the newest refits that are printed.
MOST_NOTES = 12


def write(book: Book, player: Player, paper: str) -> bytes:
    campaign, standing = book.campaign, viewmodel.standing_of(book, player)
    fleet = standing.fleet
    data = {
        "paper": PAPERS[paper],
        "title": player.title,
        "player": str(player),
        "caption": f"{campaign} · {campaign.stage}",
        "rules": str(campaign.ruleset),
        "caveat": book.rules.caveat,
        "colour": player.emblem.colour,
        "emblem": player.emblem.svg,
        "facts": [
            *((name, f"{amount:,}") for name, amount in standing.balances),
            ("Strength", f"{fleet.strength:,}"),
            ("Won · drawn · lost", " · ".join(map(str, standing.record))),
        ],
        "places": [place.name for place in standing.places],
        "ships": [_ship(book, ship) for ship in fleet.afloat],
        "lost": [_ship(book, ship) for ship in fleet.ships if ship.fate],
    }
    with jobs.turn():
        return typeset("roster.typ", data, "pdf")


def _ship(book: Book, ship: Ship) -> dict[str, Any]:
    view = viewmodel.ship_view(book, ship)
    return {
        "label": ship.label,
        "title": ship.title if ship.name else "",
        "states": [*filter(None, [view.unfit]), *view.conditions],
        "meters": [meter._asdict() for meter in view.meters],
        "tallies": view.tallies,
        "notes": ship.notes[-MOST_NOTES:],
    }
