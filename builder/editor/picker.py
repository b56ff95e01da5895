"""The picker's view model: what may be added, and what stands in the way of each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from builder.collection.stock import Holding
from builder.games.entry_table import Column
from builder.lists.evaluation import EvaluatedList
from rules.engine.protocol import Evaluation, Offer, StatLine
from rules.engine.verdict import Line, chosen

MOST_SORTS = 8


class PickerRow(NamedTuple):
    #: The id of the force that it adds to. Empty for the list itself.
    place: str
    entry: str
    title: str
    group: str
    faction: str
    cost: str
    stats: str
    keywords: str
    designed: bool
    held: Holding | None


class Shelf(NamedTuple):
    """The part of the picker that most edits leave as it is."""

    list_id: str
    rows: tuple[PickerRow, ...]
    #: The name of the force that it adds to, if the game has forces.
    force: str | None
    offers_forces: bool
    collecting: bool
    #: Other rules may give the same rows other figures.
    ruleset: int | None
    noun: str

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(row.group for row in self.rows if row.group))

    @property
    def factions(self) -> list[str]:
        return sorted({row.faction for row in self.rows} - {""}, key=str.lower)

    @property
    def has_designs(self) -> bool:
        return any(row.designed for row in self.rows)


class Sort(NamedTuple):
    key: str
    label: str
    #: Each row's place in rising order, with commas between. A row with no figure has none.
    ranks: str
    #: Players look for the highest first.
    falling: bool


@dataclass(frozen=True)
class Picker:
    shelf: Shelf
    #: For each row, why adding it would break a rule. Empty if it fits.
    obstacles: tuple[str, ...]
    #: How many are in the list, by the row's place and entry.
    counts: Mapping[str, int]
    #: Asked for stat lines only when the rows are drawn, which most edits do not need.
    evaluation: Evaluation = field(compare=False)
    offers: Sequence[Offer] = field(compare=False)

    @property
    def has_room(self) -> bool:
        return not all(self.obstacles)

    def rows_by_obstacle(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, obstacle in enumerate(self.obstacles):
            if obstacle:
                found.setdefault(obstacle, []).append(number)
        return found

    @cached_property
    def stat_lines(self) -> dict[str, StatLine]:
        """By entry."""
        places = dict.fromkeys(row.place or None for row in self.shelf.rows)
        return {k: v for place in places for k, v in self.evaluation.stat_lines(place).items()}

    @property
    def comparable(self) -> bool:
        """Some row has stats to set beside another's."""
        told = (line.figures or line.weapons for line in self.stat_lines.values())
        return any(told) or any(row.stats for row in self.shelf.rows)

    def sorts(self) -> tuple[Sort, ...]:
        ranks = tuple(offer.rank for offer in self.offers)
        lines = tuple(self.stat_lines[row.entry] for row in self.shelf.rows)
        return _sorts(self.shelf.rows, ranks, lines)


@lru_cache(maxsize=100)
def _sorts(
    rows: tuple[PickerRow, ...], costs: tuple[float | None, ...], lines: tuple[StatLine, ...]
) -> tuple[Sort, ...]:
    """By cost, name and the commonest key stats, but by none in which all rows are alike."""
    offers = [Offer(row.entry, row.title, rank=n) for row, n in zip(rows, costs, strict=True)]
    figures = {row.entry: dict(line.figures) for row, line in zip(rows, lines, strict=True)}
    uses = Counter(label for own in figures.values() for label in own)
    usual = {label for label, _ in uses.most_common(MOST_SORTS)}
    levelled = all(row.cost in ("", row.group) for row in rows)

    def figure(label: str, offer: Offer) -> str:
        return figures[offer.entry].get(label, "")

    columns = [
        Column("cost", "Level" if levelled else "Cost", lambda o: o.cost, lambda o: o.rank),
        Column("name", "Name", lambda offer: offer.title, wordy=True),
        *(Column(f"stat-{one}", one, partial(figure, one)) for one in uses if one in usual),
    ]
    return tuple(
        Sort(c.key, c.label, ",".join("" if n is None else str(n) for n in ranks), not c.wordy)
        for c in columns
        if len(set(ranks := c.ranks(offers)) - {None}) > 1
    )


def picker_for(
    evaluated: EvaluatedList,
    list_id: str,
    force: Line | None,
    more_forces: bool,
    holdings: Mapping[str, Holding],
) -> Picker:
    """Once the list has a force, the picker adds to it, and offers more forces only on request."""
    evaluation, verdict = evaluated.evaluation, evaluated.verdict
    places = {"": verdict.lines} if more_forces or not force else {}
    if force:
        places[force.id] = force.children
    offers: list[Offer] = []
    rows: list[PickerRow] = []
    counts: dict[str, int] = {}
    for place, lines in places.items():
        here = evaluation.offers(place or None)
        offers += here
        rows += [
            PickerRow(
                place, o.entry, o.title, o.group, o.faction, o.cost, o.stats, o.keywords,
                o.designed, holdings.get(o.entry),
            )
            for o in here
        ]  # fmt: skip
        for line, holders in chosen(lines):
            if line.known:
                key = place + (line.offer or line.entry)
                counts[key] = counts.get(key, 0) + line.count * holders
    shelf = Shelf(
        list_id,
        tuple(rows),
        (force.name or force.title) if force else None,
        bool(rows) and not rows[0].place,
        bool(holdings),
        evaluated.ruleset.pk if evaluated.ruleset else None,
        verdict.noun,
    )
    return Picker(shelf, tuple([offer.obstacle for offer in offers]), counts, evaluation, offers)
