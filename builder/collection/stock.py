"""A collection as the editor shows it."""

from collections.abc import Mapping
from dataclasses import dataclass

from builder.collection.services import Counts
from rules.engine.miniatures import missing
from rules.engine.protocol import Evaluation, Reference


@dataclass(frozen=True)
class Holding:
    own: int
    #: For a variant: how many of its base hull are owned. Those models can stand in for it.
    hulls: int


def holdings(reference: Reference, counts: Counts) -> Mapping[str, Holding]:
    """How many the player owns of each entry that needs a miniature, by entry key."""
    return {
        key: Holding(counts.get(key, 0), counts.get(hull, 0))
        for key, hull in reference.collectable.items()
    }


def lacking(reference: Reference, evaluation: Evaluation, counts: Counts) -> list[tuple[str, int]]:
    """The names of the miniatures that the list needs more of, each with how many."""
    short = missing(evaluation.miniatures(), counts, reference.collectable)
    titles = {offer.entry: offer.title for offer in reference.entries if offer.entry in short}
    return sorted((titles.get(key, key), count) for key, count in short.items())
