"""Standings, holdings and plots."""

from typing import NamedTuple

from builder.campaigns.models import Player
from builder.campaigns.services.book import Book
from rules.engine.campaign.setup import Place
from rules.engine.campaign.state import Fleet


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
        income = setup.in_words(place.income, place.resource)
        worth = (income * bool(place.income), book.rules.place_traits.get(place.trait, ""))
        holder = book.players.get(book.state.holders.get(place.key, 0))
        rows.append(Holding(place, holder, " · ".join(filter(None, worth))))
    return sorted(rows, key=lambda row: row.holder.pk if row.holder else float("inf"))


def plots(book: Book, fleet: Fleet, reader: int) -> list[tuple[int, str]]:
    """From this turn on. Only its own player reads those that are still to come."""
    turn = book.state.turn
    ahead = ((at, text) for at, text in sorted(fleet.plots.items()) if at >= turn)
    return [(at, text if at == turn or reader == fleet.player else "Secret") for at, text in ahead]
