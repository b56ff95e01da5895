"""Matching a list to the miniatures that a player owns. Each is used once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Match(NamedTuple):
    """Counts by the key of an entry in the list."""

    #: How many more the player would have to own.
    missing: dict[str, int]
    #: How many of a variant are played with its hull's miniature.
    stand_ins: dict[str, int]


@dataclass(frozen=True)
class Stock:
    """A variant may use its hull's miniature, but not the reverse."""

    #: By `miniature`.
    owned: Mapping[str, int]
    #: See `Reference.collectable`.
    hulls: Mapping[str, str]
    #: For an entry whose miniature is also another entry's, the key that it is counted under.
    shared: Mapping[str, str] = field(default_factory=dict)

    def miniature(self, entry: str) -> str:
        return self.shared.get(entry, entry)

    def hull(self, entry: str) -> str:
        """The other miniature that may stand in for the entry's own, or ""."""
        hull = self.miniature(self.hulls.get(entry, ""))
        return "" if hull == self.miniature(entry) else hull

    def match(self, needed: Mapping[str, int]) -> Match:
        spare, short = Counter(self.owned), Counter(needed)

        def take(entry: str, miniature: str) -> int:
            taken = min(short[entry], spare[miniature])
            short[entry] -= taken
            spare[miniature] -= taken
            return taken

        # Entries that no hull can stand in for choose first.
        order = sorted(needed, key=lambda entry: (bool(self.hull(entry)), entry))
        for entry in order:
            take(entry, self.miniature(entry))
        stand_ins = {entry: taken for entry in order if (taken := take(entry, self.hull(entry)))}
        return Match(dict(+short), stand_ins)
