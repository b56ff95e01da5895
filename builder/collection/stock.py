"""A collection as the editor and the adviser show it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from builder.collection import shared
from builder.collection.services import Counts
from rules.engine.miniatures import Stock
from rules.engine.protocol import Evaluation, Reference


@dataclass(frozen=True)
class Holding:
    own: int
    #: For a variant: how many of its base hull are owned. Those models can stand in for it.
    hulls: int


class StandIn(NamedTuple):
    copies: int
    hull: str
    variant: str


def of(reference: Reference, game: str, counts: Counts) -> Stock:
    return Stock(counts, reference.collectable, shared.keys(game))


def holdings(stock: Stock) -> Mapping[str, Holding]:
    """How many the player owns of each entry that needs a miniature, by entry key."""
    owned = stock.owned
    return {
        key: Holding(owned.get(stock.miniature(key), 0), owned.get(stock.hull(key), 0))
        for key in stock.hulls
    }


def lacking(reference: Reference, evaluation: Evaluation, stock: Stock) -> list[tuple[str, int]]:
    """The names of the miniatures that the list needs more of, each with how many."""
    short = stock.match(evaluation.miniatures()).missing
    titles = {offer.entry: offer.title for offer in reference.entries if offer.entry in short}
    rows: dict[str, tuple[str, int]] = {}
    for key, count in short.items():
        title, so_far = rows.get(stock.miniature(key), (titles.get(key, key), 0))
        rows[stock.miniature(key)] = title, so_far + count
    return sorted(rows.values())


def stand_ins(reference: Reference, evaluation: Evaluation, stock: Stock) -> list[StandIn]:
    """Which hulls' miniatures the list plays as which variants."""
    titles = {offer.entry: offer.title for offer in reference.entries}
    return [
        StandIn(copies, titles.get(stock.hulls[key], stock.hulls[key]), titles.get(key, key))
        for key, copies in stock.match(evaluation.miniatures()).stand_ins.items()
    ]
