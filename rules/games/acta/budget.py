"""Fleet allocation points: the rule, and what a force costs under it."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Annotated, Self

from pydantic import Field

from rules.engine import values
from rules.engine.calculators import Calculator
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan, family
from rules.engine.rule import Budget, Rule, Tally
from rules.engine.sheet import Table
from rules.engine.text import counted, listed, titled
from rules.engine.verdict import Box, Piece, Problem
from rules.games.acta.allocation import Counts, breakdowns, packer
from rules.games.acta.breakdown import Breakdown
from rules.games.acta.craft import paid_batches, swap_for, trial_in
from rules.games.acta.fleets import Allies

Amount = Annotated[int, Field(ge=1, le=1_000)]
#: Purchases that would go: whether they are the allies', their level, and how many.
Removal = tuple[tuple[bool, str, int], ...]
#: Purchases that are alike, and how many there are.
Stack = tuple[Piece, int]
#: Past so many boxes, equal ones in a row are drawn as one.
MOST_BOXES_APART = 100


class Allocation(Budget):
    kind = "allocation"
    packed = True
    levels: tuple[str, ...] = Field(min_length=1, max_length=8, description="From low to high.")
    below: tuple[Amount, ...] = Field(
        description="Purchases per point, from 0 levels below the scenario's."
    )
    above: tuple[Amount, ...] = Field(
        description="Points per purchase, from 0 levels above the scenario's."
    )
    fixed: dict[str, tuple[Amount, ...]] = Field(
        default={},
        description="Levels off the ladder, with their points in a scenario of each level.",
    )

    def verify(self, catalogue: Catalogue) -> None:
        for name, row in {"below": self.below, "above": self.above, **self.fixed}.items():
            if len(row) != len(self.levels):
                raise ValueError(f"“{name}” needs {len(self.levels)} figures, one for each level")
        if self.below[0] != 1 or self.above[0] != 1:
            raise ValueError("“below” and “above” must begin with 1")
        setting = catalogue.settings.get("level")
        if not setting or setting.default is None or dict(setting.choices).keys() - {*self.levels}:
            raise ValueError("the setting “level” must have a default and choose among the levels")
        if "points" not in catalogue.settings or catalogue.settings["points"].default is None:
            raise ValueError("the setting “points” must have a default")
        for entry in catalogue.entries:
            if entry.level and entry.level not in (*self.levels, *self.fixed):
                raise ValueError(f"{entry.key} has the unknown level “{entry.level}”")

    def tally(self, force: Force) -> "AllocationTally":
        return AllocationTally(self, force, force.settings.get("trade_down") is True).lay_out()

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        assert isinstance(tally, AllocationTally)
        if not tally.over:
            return
        ways = list(self._removals(force, tally))
        worth = counted(tally.over, "point's worth", "points' worth")
        action = f"Remove {', or '.join(ways) or worth}"
        remedy = f"{action}."
        if values.accepts(force.catalogue.settings["points"], tally.spent):
            remedy = force.remedy(action, "points", f"raise the limit to {tally.spent:,}")
        if (traded := tally.traded_down()) and not traded.over:
            remedy += " The trade-down house rule would also make it fit."
        picks, enough = tally.worth_removing(tally.over, tally.own, tally.allied)
        # Often any ship would do. Those that the picture shows past the limit are enough to mark.
        over = {piece.selection for box in tally.boxes if box.over for piece in box.pieces}
        picks = [pick for pick in picks if pick.id in over] or picks
        yield self.problem(
            f"The fleet takes {counted(tally.spent, tally.unit)}, and the limit is {tally.limit}.",
            remedy,
            *picks,
            flag=f"Removing this would {'make the fleet fit' if enough else 'save points'}.",
        )

    def _removals(self, force: Force, tally: "AllocationTally") -> Iterator[str]:
        """Phrases for each purchase or swap whose removal alone would make the list fit."""
        own = " from your own fleet" if tally.allied.stacks else ""
        for pool, whose in ((tally.own, own), (tally.allied, " from the allies")):
            levels = pool.mending(tally.over)
            pieces = [piece for piece, _ in pool.stacks if piece.level in levels]
            swaps = [piece for piece in pieces if force.pick[piece.selection].parent]
            bought = {piece.level for piece in pieces if not force.pick[piece.selection].parent}
            if bought:
                yield f"one {listed([lv for lv in levels if lv in bought], 'or')} purchase{whose}"
            yield from dict.fromkeys(f"one batch of {piece.label}" for piece in swaps)

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: Tally) -> str:
        assert isinstance(tally, AllocationTally)
        trial, level = trial_in(parent, entry, force), self.levels[0]
        if not (swap := swap_for(trial, force)) or not swap.paid_per:
            return ""
        now, then = (
            sum(batches for *_, batches in paid_batches(force, level, *more))
            for more in ((), (trial,))
        )
        return "Over budget" if then - now > tally.room_for(entry.faction, level) else ""

    def constrain(self, plan: Plan) -> None:
        scale = self.scale(plan.force)
        own, allied = (scale.points_in(plan, allied) for allied in (False, True))
        plan.at_most({**own, **allied}, scale.limit or 0)

    def spending(self, plan: Plan, match: Match) -> dict[int, float]:
        scale = self.scale(plan.force)
        own, allied = (scale.points_in(plan, allied, match) for allied in (False, True))
        return {**own, **allied}

    def scale(self, force: Force) -> "AllocationTally":
        """The tally of an empty list with the force's settings."""
        empty = Force(
            force.catalogue, replace(force.roster, selections=()), force.rules, force.locked
        )
        return self.tally(empty)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        levels = [titled(level).lower() for level in self.levels]
        yield f"The priority levels, from lowest to highest, are {listed(levels)}."
        yield f"One point buys {counted(self.below[0], 'ship')} of the scenario's own level."
        if len(levels) > 1:
            steps = f"{listed(range(1, len(levels)), 'or')} level{'s' * (len(levels) > 2)}"
            yield f"At {steps} below it, one point buys {listed(self.below[1:], 'or')} ships."
            yield f"At {steps} above it, one ship costs {listed(self.above[1:], 'or')} points."
        for level, row in self.fixed.items():
            costs = listed(f"{n} at {name}" for name, n in zip(levels, row, strict=False))
            yield f"In points, one {titled(level).lower()} ship costs {costs} level."

    @property
    def ladder(self) -> tuple[str, ...]:
        return (*self.levels, *self.fixed)

    def breakdown(self, catalogue: Catalogue) -> Calculator:
        return Breakdown(self.levels, self.below, self.above, self.fixed).calculator(catalogue)

    def charts(self) -> tuple[Table, ...]:
        tables = []
        for rank, level in enumerate(self.levels):
            splits = [(1, *(0,) * rank), *((0, *s) for s in breakdowns(self.below, rank))]
            tables.append(
                Table(
                    f"One {level} point: {counted(len(splits), 'way')}",
                    tuple(titled(name) for name in self.levels[rank::-1]),
                    tuple(tuple(str(n or "") for n in split) for split in splits),
                )
            )
        return tuple(tables)


class AlliesCap(Rule):
    """Allies fit the points that their `allies` row allows."""

    kind = "allies-cap"

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        if isinstance(tally, AllocationTally) and tally.allied.spent > tally.cap:
            remedy = "Remove an allied ship, or choose smaller ones."
            if (traded := tally.traded_down()) and traded.allied.spent <= tally.cap:
                remedy += " The trade-down house rule would also make them fit."
            picks, enough = tally.worth_removing(tally.allied.spent - tally.cap, tally.allied)
            yield self.problem(
                f"Allies take {counted(tally.allied.spent, tally.unit)}, "
                f"and may take {tally.cap} at most.",
                remedy,
                *picks,
                flag=f"Removing this would {'make the allies fit' if enough else 'save points'}.",
            )

    def constrain(self, plan: Plan) -> None:
        for rule in plan.force.rules_of(Allocation):
            scale = rule.scale(plan.force)
            plan.at_most(scale.points_in(plan, allied=True), scale.cap)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "Allies are bought with whole points of their own, up to the fleet's cap on allies."


class Pool:
    """Purchases that are packed together into whole points."""

    def __init__(self, tally: "AllocationTally", allies: bool, stacks: list[Stack]) -> None:
        self.tally, self.allies, self.stacks = tally, allies, stacks
        self.counts = Counter[str]()
        for piece, count in stacks:
            self.counts[piece.level] += count
        self.spent = self._spent(self.counts)

    def room(self, points: int) -> dict[str, int]:
        """How many more purchases of each level the points could buy, one level at a time."""
        tally, need = self.tally, self._need(self.counts)
        room = {lv: max(points - self.spent, 0) // cost for lv, cost in tally.whole.items()}
        splittable = points - self._whole(self.counts)
        for depth, level in enumerate(tally.lower):
            room[level] = tally.packer.room(need, depth, splittable)
        return room

    def mending(self, points: int) -> list[str]:
        """The levels at which one purchase fewer would save `points`."""
        return [
            level
            for level in (*self.tally.rule.levels, *self.tally.rule.fixed)
            if self.counts[level]
            and self.most_saved(one := Counter([level])) >= points
            and self.saving(one) >= points
        ]

    def most_saved(self, fewer: Counter[str]) -> int:
        """A bound on `saving` that needs no packing: points of their own would buy them back."""
        pieces = zip(self._need(fewer), self.tally.rule.below[1:], strict=False)
        return self._whole(fewer) + sum(ceil(count / each) for count, each in pieces)

    def saving(self, fewer: Counter[str]) -> int:
        """The points saved by so many purchases fewer at each level."""
        return self.spent - self._spent(self.counts - fewer)

    def boxes(self) -> Iterator[Box]:
        """Equal boxes in a row come as one, so the work follows the stacks, not their counts."""
        tally = self.tally
        whole = [stack for stack in self.stacks if stack[0].level in tally.whole]
        for piece, count in sorted(whole, key=lambda stack: -tally.whole[stack[0].level]):
            yield Box(tally.whole[piece.level], (piece,), allies=self.allies, times=count)
        waiting = {lv: deque(s for s in self.stacks if s[0].level == lv) for lv in tally.lower}
        for split, points in tally.packer.pack(self._need(self.counts)):
            while points:
                box = self._fill(split, waiting, points)
                points -= box.times
                yield box

    def _fill(self, split: Counts, waiting: Mapping[str, deque[Stack]], most: int) -> Box:
        """Takes one point's purchases from those waiting, and the same again while they last."""
        tally = self.tally
        bought: list[Piece] = []
        unused: list[str] = []
        taken = Counter[str]()
        for depth, level in enumerate(tally.lower):
            room = split[depth]
            for usable in tally.lower[depth:] if tally.trade_down else [level]:
                queue = waiting[usable]
                while room and queue:
                    piece, count = queue.popleft()
                    if count > room:
                        queue.appendleft((piece, count - room))
                    else:
                        most = 1  # The stack has run out, so the next point differs.
                    number = min(count, room)
                    bought += [piece] * number
                    taken[usable] += number
                    room -= number
            unused += [level] * room
        if most > 1:
            # Each stack keeps at least one, so that only the loop above ends a stack.
            most = min([most, *(1 + (waiting[lv][0][1] - 1) // n for lv, n in taken.items())])
            for level, number in taken.items():
                piece, count = waiting[level][0]
                waiting[level][0] = piece, count - number * (most - 1)
        return Box(1, tuple(bought), tuple(unused), self.allies, times=most)

    def _need(self, counts: Mapping[str, int]) -> Counts:
        return tuple(counts[level] for level in self.tally.lower)

    def _whole(self, counts: Mapping[str, int]) -> int:
        return sum(cost * counts[level] for level, cost in self.tally.whole.items())

    def _spent(self, counts: Mapping[str, int]) -> int:
        return self._whole(counts) + self.tally.packer.points(self._need(counts))


class AllocationTally(Tally):
    def __init__(self, rule: Allocation, force: Force, trade_down: bool) -> None:
        self.rule, self.force, self.trade_down = rule, force, trade_down
        self.level = str(force.settings["level"])
        rank = rule.levels.index(self.level)
        #: The levels below the scenario's, highest first. One point buys several of these.
        self.lower = rule.levels[:rank][::-1]
        #: The other levels, with the whole points that one purchase takes.
        self.whole = dict(zip(rule.levels[rank:], rule.above, strict=False))
        self.whole |= {level: row[rank] for level, row in rule.fixed.items()}
        self.packer = packer(rule.below, rank, trade_down)
        allies = force.rules_of(Allies)
        self.allied_factions = {faction for row in allies for faction in row.factions}
        self.cap = max((row.cap for row in allies), default=0)

        own, allied = self._stacks()
        self.own, self.allied = Pool(self, False, own), Pool(self, True, allied)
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
        levels = (*self.rule.fixed, *self.rule.levels[::-1])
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
        force, lowest = self.force, self.rule.levels[0]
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
        return AllocationTally(self.rule, self.force, True)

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
        split = 1 / self.rule.below[self.lower.index(level) + 1] if level in self.lower else 0
        return self.whole.get(level, split) / (self.limit or 1)

    def spent_on(self, match: Match) -> int:
        """What the matching purchases would take in a list of their own."""
        force = self.force
        some = tuple(pick.selection for pick in force.purchases if pick.matches(match))
        roster = replace(force.roster, selections=some)
        alone = Force(force.catalogue, roster, force.rules, force.locked, force.memo)
        return AllocationTally(self.rule, alone, self.trade_down).spent

    def points_in(self, plan: Plan, allied: bool, only: Match | None = None) -> dict[int, float]:
        """The points spent on the fleet or its allies, as terms. Adds the rows that pack them."""
        wanted: dict[str, dict[int, float]] = {level: {} for level in (*self.whole, *self.lower)}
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
            wanted[self.rule.levels[0]][batches := plan.integer()] = 1
            plan.at_most({**terms, batches: -batch}, 0)
        points: dict[int, float] = {
            v: cost for level, cost in self.whole.items() for v in wanted[level]
        }
        if any(wanted[level] for level in self.lower):
            points |= self.packer.cover(plan, [wanted[level] for level in self.lower])
        return points

    def _stacks(self) -> tuple[list[Stack], list[Stack]]:
        own: list[Stack] = []
        allied: list[Stack] = []
        bought = [(p, p.entry.short_name, p.entry.level, p.count) for p in self.force.purchases]
        for pick, label, level, count in (*bought, *paid_batches(self.force, self.rule.levels[0])):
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
