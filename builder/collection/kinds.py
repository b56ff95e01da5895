"""The kinds of miniature that a game has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from builder.accounts.viewer import Viewer
from builder.collection import shared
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
    #: If several fleet lists have it: what it is in each, starting with `faction`.
    listings: tuple["Kind", ...] = ()

    def __str__(self) -> str:
        return f"{self.title} ({self.faction})" if self.faction else self.title

    @property
    def entries(self) -> tuple["Kind", ...]:
        return self.listings or (self,)


def of(reference: Reference) -> dict[str, Kind]:
    """One for each entry that needs a miniature."""
    return {
        offer.entry: Kind(offer.entry, offer.title, offer.faction, offer.keywords)
        for offer in (reference.entries if reference.collectable else ())
        if offer.entry in reference.collectable
    }


def merged(game: str, entries: Mapping[str, Kind]) -> dict[str, Kind]:
    """One kind for each miniature, however many of the entries are played with it."""
    keys, groups = shared.keys(game), dict[str, list[Kind]]()
    for entry in sorted(entries.values(), key=lambda one: keys.get(one.key, one.key) != one.key):
        groups.setdefault(keys.get(entry.key, entry.key), []).append(entry)
    return {
        key: replace(
            group[0],
            key=key,
            keywords=",".join(one.keywords for one in group),
            listings=tuple(group) if key in keys else (),
        )
        for key, group in groups.items()
    }


def by_entry(kinds: Mapping[str, Kind]) -> dict[str, Kind]:
    """Each miniature under its own key, and under those of the entries that are played with it."""
    return {entry.key: kind for kind in kinds.values() for entry in (kind, *kind.entries)}


def by_game(viewer: Viewer, only: str = "") -> dict[Game, dict[str, Kind]]:
    """The games that have miniatures, with those that the viewer's house rules add."""
    found: dict[Game, dict[str, Kind]] = {}
    for ruleset in newest(viewer):
        if only in ("", ruleset.game.key) and (kinds := of(store.evaluator(ruleset).reference)):
            found[ruleset.game] = kinds | found.get(ruleset.game, {})
    return {game: merged(game.key, entries) for game, entries in found.items()}


def in_order(kinds: Mapping[str, Kind], owned: Iterable[str]) -> dict[str, Kind]:
    """Sorted by fleet and name, including owned miniatures that have left the rules."""
    every = {key: Kind(key, key, keywords=keywords(key)) for key in owned} | dict(kinds)
    ordered = sorted(every.values(), key=lambda kind: (fold(kind.faction), fold(kind.title)))
    return {kind.key: kind for kind in ordered}
