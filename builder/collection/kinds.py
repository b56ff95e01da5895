"""The kinds of miniature that a game has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from builder.accounts.viewer import Viewer
from builder.games.services import newest
from rules import store
from rules.engine.protocol import Reference
from rules.engine.search import keywords
from rules.engine.text import fold
from rules.models import Game


@dataclass(frozen=True)
class Kind:
    key: str
    title: str
    faction: str = ""
    keywords: str = ""

    def __str__(self) -> str:
        return f"{self.title} ({self.faction})" if self.faction else self.title


def of(reference: Reference) -> dict[str, Kind]:
    return {
        offer.entry: Kind(offer.entry, offer.title, offer.faction, offer.keywords)
        for offer in reference.entries
        if offer.entry in reference.collectable
    }


def by_game(viewer: Viewer, only: str = "") -> dict[Game, dict[str, Kind]]:
    """The games that have miniatures, with those that the viewer's house rules add."""
    found: dict[Game, dict[str, Kind]] = {}
    for ruleset in newest(viewer):
        if only in ("", ruleset.game.key) and (kinds := of(store.evaluator(ruleset).reference)):
            found[ruleset.game] = kinds | found.get(ruleset.game, {})
    return found


def in_order(kinds: Mapping[str, Kind], owned: Iterable[str]) -> dict[str, Kind]:
    """Sorted by fleet and name, including owned miniatures that have left the rules."""
    every = {key: Kind(key, key, keywords=keywords(key)) for key in owned} | dict(kinds)
    ordered = sorted(every.values(), key=lambda kind: (fold(kind.faction), fold(kind.title)))
    return {kind.key: kind for kind in ordered}
