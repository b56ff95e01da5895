"""The reference's table of entries: its columns, and the order of its rows."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rules.engine.protocol import Offer, Reference
from rules.engine.text import fold

#: Data from other programs can have hundreds of stats, and a row's can be slow to work out.
MOST_STATS = 16
ROWS_SAMPLED = 400
NUMBER = re.compile(r"((?:^[-+])?[0-9]{1,9}(?:\.[0-9]{1,9})?)")


@dataclass(frozen=True)
class Column:
    #: Names it in the page's address.
    key: str
    label: str
    text: Callable[[Offer], str]
    #: What it sorts by, if not by its text.
    number: Callable[[Offer], float | None] | None = None
    #: Holds words, and not a figure.
    wordy: bool = False

    def sorted(self, offers: Sequence[Offer], descending: bool) -> list[Offer]:
        """Rows with nothing in this column come last, in either direction."""
        keyed = [(self._order(offer), offer) for offer in offers]
        filled = sorted((p for p in keyed if p[0]), key=lambda p: p[0], reverse=descending)
        return [offer for _, offer in filled] + [offer for key, offer in keyed if not key]

    def ranks(self, offers: Sequence[Offer]) -> list[int | None]:
        """Each row's place, for a browser to sort by. Equals share one, and a blank has none."""
        keys = [self._order(offer) for offer in offers]
        places = {key: at for at, key in enumerate(sorted(set(keys) - {()}))}
        return [places.get(key) for key in keys]

    def _order(self, offer: Offer) -> tuple[str | float, ...]:
        if self.number:
            return () if (number := self.number(offer)) is None else (number,)
        return natural(self.text(offer))


NAME = Column("name", "Name", lambda offer: offer.title, wordy=True)
FACTION = Column("faction", "Faction", lambda offer: offer.faction, wordy=True)
GROUP = Column("group", "Group", lambda offer: offer.group, wordy=True)
WITHOUT_FIGURES = (NAME, FACTION, GROUP)


def natural(text: str) -> tuple[str | float, ...]:
    """Sorts 9 before 10 and 1/90 before 2/45, and numbers before words. Empty for a dash."""
    parts = NUMBER.split(text.replace(",", "").strip())
    order = tuple(float(part) if at % 2 else fold(part) for at, part in enumerate(parts))
    return () if order == ("",) else order


def columns(reference: Reference, offers: Sequence[Offer], keep: str = "") -> list[Column]:
    """Those that any of the entries fills, and the one keyed `keep`. The name comes first."""
    sample = offers[:ROWS_SAMPLED]
    uses = Counter(label for offer in sample for label in reference.row(offer.entry).stats)
    usual = {label for label, _ in uses.most_common(MOST_STATS)}
    labels = dict.fromkeys((*reference.stat_labels, *uses))
    possible = [
        FACTION,
        GROUP,
        Column("cost", reference.cost_label, lambda offer: offer.cost, lambda offer: offer.rank),
        *(
            Column(f"stat-{label}", label, partial(_stat, reference, label))
            for label in labels
            if label in usual or f"stat-{label}" == keep
        ),
        Column("traits", "Traits", lambda o: ", ".join(reference.row(o.entry).traits), wordy=True),
    ]
    # Where entries are grouped by what they cost, a column of groups would say it twice.
    priced = [offer for offer in sample if offer.cost]
    repeats = bool(priced) and all(offer.group == offer.cost for offer in priced)
    shown = (column for column in possible if not (repeats and column.key == "group"))
    return [
        NAME,
        *(column for column in shown if column.key == keep or any(map(column.text, sample))),
    ]


def _stat(reference: Reference, label: str, offer: Offer) -> str:
    return reference.row(offer.entry).stats.get(label, "")
