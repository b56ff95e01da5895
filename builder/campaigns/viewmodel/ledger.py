"""Entries in words, and a ship's service record."""

from collections.abc import Iterable
from typing import NamedTuple

from builder.campaigns.models import Entry, Player
from builder.campaigns.services.book import Book
from rules.engine.campaign import wording
from rules.engine.campaign.changes import Change
from rules.engine.campaign.ships import Ship
from rules.engine.campaign.wording import Effect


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
