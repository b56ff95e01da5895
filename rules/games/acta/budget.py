"""The kinds of constraint that limit a fleet, and its allies, to so many allocation points."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.engine import values
from rules.engine.calculators import Calculator
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.rule import Budget, Rule, Tally
from rules.engine.sheet import Table
from rules.engine.text import counted, listed, titled
from rules.engine.verdict import Problem
from rules.games.acta.breakdown import Breakdown
from rules.games.acta.packer import breakdowns
from rules.games.acta.rates import Chart
from rules.games.acta.swaps import paid_batches, swap_for, trial_in
from rules.games.acta.tally import AllocationTally

Amount = Annotated[int, Field(ge=1, le=1_000)]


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
        chart = Chart(self.levels, self.below, self.above, self.fixed)
        return AllocationTally(chart, force, force.settings.get("trade_down") is True).lay_out()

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
