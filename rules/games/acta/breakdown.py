"""The breakdown chart: what any number of allocation points can buy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import add, ge

from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.catalogue import Catalogue
from rules.engine.sheet import Table
from rules.engine.text import counted, titled
from rules.games.acta.packer import Counts, Packer, packer

#: Past so many ways to spend the points, the chart gives the ways to spend each one.
MOST_ROWS = 300
HOW_TO_READ = (
    "Read across a row: it is one way to spend the points, and gives the number of ships or wings "
    "that you get at each level. You may always take fewer."
)


@dataclass(frozen=True)
class Breakdown:
    """The allocation table, as in `Allocation`."""

    levels: tuple[str, ...]
    below: Counts
    above: Counts
    fixed: Mapping[str, Counts]

    def calculator(self, catalogue: Catalogue) -> Calculator:
        settings = (catalogue.settings.get(key) for key in ("points", "level", "trade_down"))
        fields = tuple(
            Field(
                o.key, o.label, o.type, o.default, o.choices, o.minimum, o.maximum, locked=o.fixed
            )
            for o in settings
            if o
        )
        return Calculator("breakdown", "What the points buy", self.report, fields, HOW_TO_READ)

    def report(self, given: Values) -> Report:
        points, rank = int(given["points"] or 0), self.levels.index(str(given["level"]))
        splitter = packer(self.below, rank, given.get("trade_down") is True)
        headline, notes = counted(points, f"{self.levels[rank]} point"), []
        tables = [self._one_level(points, rank, splitter)]
        if mixes := self.mixes(points, rank, splitter):
            tables.append(self._table(f"Every mix: {counted(len(mixes), 'way')}", mixes))
        else:
            title = f"Too many mixes to list. Take any rows, even twice, up to {headline}"
            tables.append(self._steps(title, points, rank, splitter))
        if splitter.trade_down:
            notes.append(("house", "Any ship in a row may be traded for one of a lower level."))
        return Report(headline, tables=tuple(tables), notes=tuple(notes))

    def mixes(self, points: int, rank: int, splitter: Packer) -> list[Counts]:
        """Each fleet that leaves room for no more, highest level first. Empty if too many."""
        # What 0, 1, 2 and more points buy when they are split.
        splits: list[list[Counts]] = [[(0,) * rank]]
        while rank and len(splits) <= points:
            sums = {tuple(map(add, old, more)) for old in splits[-1] for more in splitter.splits}
            splits.append(list(islice(_unbeaten(sums, splitter), MOST_ROWS + 1)))
            if sum(map(len, splits)) > MOST_ROWS:
                return []
        rows = (
            (*large, left - split, *small)
            for large, left in _purchases(self.above[1 : len(self.levels) - rank][::-1], points)
            for split in range(min(left + 1, len(splits)))
            for small in splits[split]
        )
        found = list(islice(rows, MOST_ROWS + 1))
        return found if len(found) <= MOST_ROWS else []

    def _one_level(self, points: int, rank: int, splitter: Packer) -> Table:
        costs = {level: row[rank] for level, row in self.fixed.items()}
        costs |= reversed(list(zip(self.levels[rank:], self.above, strict=False)))
        rows = [
            (titled(level), f"{points // cost:,}", f"{points % cost:,}")
            for level, cost in costs.items()
            if cost <= points
        ]
        for depth, level in enumerate(self.levels[:rank][::-1]):
            most = max(splitter.totals(split)[depth] for split in splitter.splits)
            rows.append((titled(level), f"{most * points:,}", "0"))
        return Table("All on one level", ("Level", "Ships", "Points left"), tuple(rows))

    def _steps(self, title: str, points: int, rank: int, splitter: Packer) -> Table:
        """Each whole ship and each split of one point, after what it costs."""
        costs = self.above[: len(self.levels) - rank][::-1]
        steps = [
            (cost, tuple(int(at == own) for at in range(len(self.levels))))
            for own, cost in enumerate(costs)
            if cost <= points
        ]
        steps += [(1, (0,) * len(costs) + split) for split in splitter.splits]
        table = self._table(title, [row for _, row in steps])
        rows = ((str(cost), *row) for (cost, _), row in zip(steps, table.rows, strict=True))
        return Table(title, ("Points", *table.columns), tuple(rows))

    def _table(self, title: str, rows: Sequence[Counts]) -> Table:
        used = [at for at in range(len(self.levels)) if any(row[at] for row in rows)]
        return Table(
            title,
            tuple(titled(self.levels[::-1][at]) for at in used),
            tuple(tuple(f"{row[at]:,}" if row[at] else "" for at in used) for row in rows),
        )


def _unbeaten(fleets: set[Counts], splitter: Packer) -> Iterator[Counts]:
    """Those that no other holds within it. In this order, only an earlier one could."""
    kept: list[Counts] = []
    for fleet in sorted(fleets, reverse=True):
        own = splitter.totals(fleet)
        if not any(all(map(ge, other, own)) for other in kept):
            kept.append(own)
            yield fleet


def _purchases(costs: Counts, points: int) -> Iterator[tuple[Counts, int]]:
    """Each choice of ships at these costs, dearest first, with the points that it leaves."""
    if not costs:
        yield (), points
        return
    for count in range(points // costs[0], -1, -1):
        for rest, left in _purchases(costs[1:], points - count * costs[0]):
            yield (count, *rest), left
