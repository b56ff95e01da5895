"""Packing purchases into whole allocation points, exactly.

A tuple of counts here is indexed by depth: index 0 is one level below the scenario's. Usual lists
are packed by a memoised search; those with too many states for it go to HiGHS.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from math import prod

from rules.engine.program import Program, Terms

Counts = tuple[int, ...]
#: Ways to split a point, each with how many points are split so.
Packing = tuple[tuple[Counts, int], ...]
MOST_STATES = 2_500
DEEPEST_SEARCH = 150


def breakdowns(per_point: Sequence[int], depth: int) -> list[Counts]:
    """Every way to split a point that has `depth` levels below it.

    `per_point[n]` is how many pieces a point makes n levels down. Only one piece splits again.
    """
    found = []
    for step in range(1, depth + 1):
        skipped, pieces = (0,) * (step - 1), per_point[step]
        found.append((*skipped, pieces, *(0,) * (depth - step)))
        found += [(*skipped, pieces - 1, *rest) for rest in breakdowns(per_point, depth - step)]
    return found


class Packer:
    def __init__(self, per_point: Counts, depth: int, trade_down: bool) -> None:
        self.per_point, self.trade_down = per_point, trade_down
        self.splits = breakdowns(per_point, depth)
        self.pack = lru_cache(maxsize=5_000)(self._pack)
        self.search = lru_cache(maxsize=50_000)(self._search)
        self.room = lru_cache(maxsize=5_000)(self._room)

    def serve(self, need: Counts, split: Counts) -> Counts:
        """What is still needed after one point, split this way."""
        left, spare = [], 0
        for wanted, pieces in zip(need, split, strict=True):
            spare = pieces - wanted + (spare if self.trade_down and spare > 0 else 0)
            left.append(-spare if spare < 0 else 0)
        return tuple(left)

    def points(self, need: Counts) -> int:
        """The fewest points that buy `need`."""
        return sum(times for _, times in self.pack(need))

    def _pack(self, need: Counts) -> Packing:
        if any(need) and not _searchable(need):
            return self._pack_by_program(need)
        return tuple((split, len([*run])) for split, run in groupby(self.search(need)))

    def _search(self, need: Counts) -> tuple[Counts, ...]:
        """The split of each of the fewest points that buy `need`."""
        if not any(need):
            return ()
        # Some point must buy the largest ship, so try only the splits that do.
        top = next(depth for depth, wanted in enumerate(need) if wanted)
        rests = {self.serve(need, split): split for split in self.splits}
        options = ((s, *self.search(rest)) for rest, s in rests.items() if rest[top] < need[top])
        return min(options, key=len)

    def _room(self, need: Counts, depth: int, points: int) -> int:
        """How many more purchases at `depth` the points could buy as well."""
        free = points - self.points(need)
        if free < 0:
            return 0
        more = free * self.per_point[depth + 1]
        while _searchable(bigger := add(need, depth, more + 1)):
            if len(self.search(bigger)) > points:
                return more
            more += 1
        program, uses = self._program()
        extra = program.integer(cost=-1)
        program.at_most(dict.fromkeys(uses, 1), points)
        step = self.totals(add((0,) * len(need), depth, 1))
        for row, wanted, each in zip(self._rows(uses), self.totals(need), step, strict=True):
            program.at_least({**row, extra: -each}, wanted)
        return program.optimum()[extra]

    def cover(self, program: Program, wanted: Sequence[Terms]) -> dict[int, float]:
        """Require enough points to buy `wanted` at each depth. Returns the points, as terms."""
        uses = [program.integer() for _ in self.splits]
        demand: dict[int, float] = {}
        for row, terms in zip(self._rows(uses), wanted, strict=True):
            demand = {**(demand if self.trade_down else {}), **{v: -n for v, n in terms.items()}}
            program.at_least({**row, **demand}, 0)
        return dict.fromkeys(uses, 1)

    def _pack_by_program(self, need: Counts) -> Packing:
        program, uses = self._program(cost=1)
        for row, wanted in zip(self._rows(uses), self.totals(need), strict=True):
            program.at_least(row, wanted)
        times = program.optimum()
        return tuple(
            (s, times[use]) for s, use in zip(self.splits, uses, strict=True) if times[use]
        )

    def _program(self, cost: int = 0) -> tuple[Program, list[int]]:
        program = Program()
        return program, [program.integer(cost=cost) for _ in self.splits]

    def _rows(self, uses: list[int]) -> Iterator[dict[int, float]]:
        for supplies in zip(*map(self.totals, self.splits), strict=True):
            yield dict(zip(uses, supplies, strict=True))

    def totals(self, counts: Counts) -> Counts:
        """Running totals under trade-down, where a spare higher piece may buy a lower ship."""
        return tuple(accumulate(counts)) if self.trade_down else counts


@cache
def packer(per_point: Counts, depth: int, trade_down: bool) -> Packer:
    return Packer(per_point, depth, trade_down)


def add(counts: Counts, depth: int, more: int) -> Counts:
    return (*counts[:depth], counts[depth] + more, *counts[depth + 1 :])


def _searchable(need: Counts) -> bool:
    return sum(need) <= DEEPEST_SEARCH and prod(n + 1 for n in need) <= MOST_STATES
