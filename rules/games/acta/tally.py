"""What a fleet costs in allocation points, and what room is left."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Self

from rules.engine.catalogue import Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan, family
from rules.engine.rule import Tally
from rules.engine.text import listed, titled
from rules.engine.verdict import Box, Piece
from rules.games.acta.fleets import Allies
from rules.games.acta.pools import Pool, Stack
from rules.games.acta.rates import Chart, Rates
from rules.games.acta.swaps import paid_batches, swap_for

#: Purchases that would go: whether they are the allies', their level, and how many.
Removal = tuple[tuple[bool, str, int], ...]
#: Past so many boxes, equal ones in a row are drawn as one.
MOST_BOXES_APART = 100


class AllocationTally(Tally):
    def __init__(self, chart: Chart, force: Force, trade_down: bool) -> None:
        self.chart, self.force, self.trade_down = chart, force, trade_down
        self.level = str(force.settings["level"])
        self.rates = Rates(chart, self.level, trade_down)
        allies = force.rules_of(Allies)
        self.allied_factions = {faction for row in allies for faction in row.factions}
        self.cap = max((row.cap for row in allies), default=0)

        own, allied = self._stacks()
        self.own, self.allied = Pool(self.rates, False, own), Pool(self.rates, True, allied)
        limit = force.number("points") or 0
        super().__init__(self.own.spent + self.allied.spent, limit, f"{self.level} point")

    def lay_out(self) -> Self:
        """Adds the boxes and the room that is left, which a mere total does not need."""
        limit, allies = self.limit or 0, self.force.rules_of(Allies)
        self.boxes = tuple(self._boxes(limit))
        packing: list[dict[str, object]] = []
        for box in self.boxes:
            packing += [_box_json(box)] * box.times
        if len(self.boxes) < len(packing) <= MOST_BOXES_APART:
            self.boxes = tuple(one for box in self.boxes for one in _apart(box))
        self.fits = self.own.room(limit - self.allied.spent)
        self.allies_fit = self.allied.room(min(self.cap, limit - self.own.spent)) if allies else {}
        self.extra = {"packing": packing, "fits": self.fits}
        if allies:
            self.extra["allies_fit"] = self.allies_fit
        return self

    def room(self, for_sale: Iterable[Entry]) -> str:
        if self.over:
            return ""
        fitting = [entry for entry in for_sale if self.room_for(entry.faction, entry.level)]
        own = {entry.level for entry in fitting if entry.faction not in self.allied_factions}
        levels = (*self.chart.fixed, *self.chart.levels[::-1])
        if room := [f"{self.fits[level]} {level}" for level in levels if level in own]:
            return f"Room for {listed(room, 'or')}."
        return "Only allies still fit." if fitting else "Nothing more fits."

    def unpriced(self) -> Iterator[str]:
        """An admiral costs points, but is only a line of text on a ship."""
        for pick in self.force.picks:
            if str(pick.options.get("admiral") or "").strip():
                yield f"the admiral of {pick.label}"

    def worth_removing(self, excess: int, *pools: Pool) -> tuple[list[Pick], bool]:
        """The picks that would each save `excess` points in the pools, and True.

        Failing any, those that would save something, and False.
        """
        removals = dict(self._removals())
        runs: dict[object, list[Removal]] = {}
        for removal in sorted(set(removals.values())):
            runs.setdefault(removal[0][:2] if len(removal) == 1 else removal, []).append(removal)

        def saves(points: int, removal: Removal) -> bool:
            fewer = {False: Counter[str](), True: Counter[str]()}
            for allied, level, count in removal:
                fewer[allied][level] += count
            touched = [(pool, fewer[pool.allies]) for pool in pools if fewer[pool.allies]]
            if sum(pool.most_saved(counts) for pool, counts in touched) < points:
                return False
            return sum(pool.saving(counts) for pool, counts in touched) >= points

        def saving_at_least(points: int) -> list[Pick]:
            # A run differs only in its count, and more never saves less, so few need packing.
            enough = partial(saves, points)
            good = {r for run in runs.values() for r in run[bisect_left(run, True, key=enough) :]}
            return [pick for pick, removal in removals.items() if removal in good]

        enough = saving_at_least(excess)
        return enough or saving_at_least(1), bool(enough)

    def _removals(self) -> Iterator[tuple[Pick, Removal]]:
        """What the fleet would no longer pay for without each pick."""
        force, lowest = self.force, self.chart.levels[0]
        #: For each pick, and for the whole list under None, its paid flights by type and batch.
        flights: dict[Pick | None, Counter[tuple[str, int]]] = defaultdict(Counter)
        for pick in force.picks:
            if pick.parent and (swap := swap_for(pick, force)) and swap.paid_per:
                holders: list[Pick | None] = [pick]
                while last := holders[-1]:
                    holders.append(last.parent)
                number = pick.copies * pick.parent.entry.per_purchase
                for holder in holders:
                    flights[holder][swap.flight, swap.paid_per] += number
        for pick in force.picks:
            gone = [] if pick.parent else [(pick.entry.faction, pick.entry.level, pick.count)]
            for (key, batch), number in flights[pick].items() if pick in flights else ():
                every = flights[None][key, batch]
                batches = ceil(every / batch) - ceil((every - number) / batch)
                gone.append((force.catalogue.entry[key].faction, lowest, batches))
            yield pick, tuple((own in self.allied_factions, lv, n) for own, lv, n in gone)

    def traded_down(self) -> "AllocationTally | None":
        """The totals under the trade-down house rule, if the player could still switch that on."""
        if self.trade_down or "trade_down" not in self.force.settings.keys() - self.force.locked:
            return None
        return AllocationTally(self.chart, self.force, True)

    def quote(self, entry: Entry) -> tuple[str, int]:
        return titled(entry.level), 0

    def has_room(self, entry: Entry, points: int) -> bool:
        return self.room_for(entry.faction, entry.level) > 0

    def room_for(self, faction: str, level: str) -> int:
        return (self.allies_fit if faction in self.allied_factions else self.fits).get(level, 0)

    def cost(self, pick: Pick) -> str:
        return "" if pick.parent else titled(pick.entry.level)

    def share_of(self, pick: Pick) -> float:
        level = pick.entry.level
        split = (
            1 / self.chart.below[self.rates.lower.index(level) + 1]
            if level in self.rates.lower
            else 0
        )
        return self.rates.whole.get(level, split) / (self.limit or 1)

    def spent_on(self, match: Match) -> int:
        """What the matching purchases would take in a list of their own."""
        force = self.force
        some = tuple(pick.selection for pick in force.purchases if pick.matches(match))
        roster = replace(force.roster, selections=some)
        alone = Force(force.catalogue, roster, force.rules, force.locked, force.memo)
        return AllocationTally(self.chart, alone, self.trade_down).spent

    def points_in(self, plan: Plan, allied: bool, only: Match | None = None) -> dict[int, float]:
        """The points spent on the fleet or its allies, as terms. Adds the rows that pack them."""
        wanted: dict[str, dict[int, float]] = {
            level: {} for level in (*self.rates.whole, *self.rates.lower)
        }
        flights: dict[tuple[str, int], dict[int, float]] = {}
        for top, variable in plan.copies.items():
            if only and not top.matches(only):
                continue
            if top.entry.level and (top.entry.faction in self.allied_factions) == allied:
                wanted[top.entry.level][variable] = 1
            for pick in family(top):
                swap = swap_for(pick, plan.force) if pick.parent else None
                if (
                    swap
                    and swap.paid_per
                    and pick.parent
                    and (pick.entry.faction in self.allied_factions) == allied
                ):
                    terms = flights.setdefault((swap.flight, swap.paid_per), {})
                    terms[variable] = (
                        terms.get(variable, 0) + pick.copies * pick.parent.entry.per_purchase
                    )
        for (_, batch), terms in flights.items():
            wanted[self.chart.levels[0]][batches := plan.integer()] = 1
            plan.at_most({**terms, batches: -batch}, 0)
        points: dict[int, float] = {
            v: cost for level, cost in self.rates.whole.items() for v in wanted[level]
        }
        if any(wanted[level] for level in self.rates.lower):
            points |= self.rates.packer.cover(plan, [wanted[level] for level in self.rates.lower])
        return points

    def _stacks(self) -> tuple[list[Stack], list[Stack]]:
        own: list[Stack] = []
        allied: list[Stack] = []
        bought = [(p, p.entry.short_name, p.entry.level, p.count) for p in self.force.purchases]
        for pick, label, level, count in (*bought, *paid_batches(self.force, self.chart.levels[0])):
            if level and count:
                pool = allied if pick.entry.faction in self.allied_factions else own
                pool.append((Piece(label, level, pick.id), count))
        return own, allied

    def _boxes(self, limit: int) -> Iterator[Box]:
        used = 0
        for box in (*self.own.boxes(), *self.allied.boxes()):
            within = min(max(limit - used, 0) // box.points, box.times)
            used += box.points * box.times
            if within == box.times:
                yield box
                continue
            if within:
                yield replace(box, times=within)
            yield replace(box, over=True, times=box.times - within)


def _apart(box: Box) -> list[Box]:
    return [box] if box.times == 1 else [replace(box, times=1)] * box.times


def _box_json(box: Box) -> dict[str, object]:
    return {
        "points": box.points,
        "allies": box.allies,
        "bought": [
            {"name": p.label, "level": p.level, "selection": p.selection} for p in box.pieces
        ],
        "unused": list(box.unused),
    }
