"""The kinds of constraint that only Tomorrow's War has."""

from collections import Counter
from collections.abc import Iterator

from rules.engine import values, wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.roster import Value
from rules.engine.rule import Rule, Tally
from rules.engine.text import listed
from rules.engine.verdict import Problem


class BodyArmour(Rule):
    """Only `wearers` hold what is in `match`, and each holds at most one."""

    kind = "body-armour"
    match: Match
    wearers: Match

    def _worn(self, unit: Pick) -> list[Pick]:
        return [child for child in unit.children if child.matches(self.match)]

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for unit in force.purchases:
            if not (worn := self._worn(unit)):
                continue
            if not unit.matches(self.wearers):
                yield self.problem(f"{unit.label} cannot wear body armour.", "Remove it.", *worn)
            elif (sets := sum(armour.count for armour in worn)) > 1:
                yield self.problem(
                    f"{unit.label} has body armour {sets} times, and can wear only one kind.",
                    "Keep one, with a count of 1: it covers the whole unit.",
                    *worn,
                )

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: Tally) -> str:
        if not self.match.covers(entry):
            return ""
        if not parent.matches(self.wearers):
            return "Cannot wear it"
        return "Has armour already" if self._worn(parent) else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        wearers, armour = (wording.matched(one, catalogue) for one in (self.wearers, self.match))
        yield f"Only {wearers} may have {armour}, and each has one kind at most."


class ArmourClass(Rule):
    """An armour die in `needs` may be used only by the classes given for it."""

    kind = "armour-class"
    self_contained = True
    facings: tuple[str, ...]
    needs: dict[str, tuple[str, ...]]

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.picks:
            dice = (values.split_dice(pick.options.get(facing)) for facing in self.facings)
            for die in sorted({found[1] for found in dice if found}):
                chassis = pick.options.get("class")
                if die in self.needs and chassis not in (None, *self.needs[die]):
                    classes = listed(self.needs[die], "or")
                    yield self.problem(
                        f"{pick.label} is {chassis} class, and {die} armour needs {classes}.",
                        "Use a smaller armour die, or a heavier class.",
                        pick,
                    )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        for die, classes in self.needs.items():
            names = listed(
                map(wording.inline, wording.choice_names("class", classes, catalogue)), "or"
            )
            yield f"Armour of {die} needs a {names} vehicle."
        facings = listed(wording.option_name(key, catalogue) for key in self.facings)
        yield f"That holds for {facings}."


class UsualQuality(Rule):
    """The army's initiative is one of the most common qualities among its units."""

    kind = "usual-quality"
    self_contained = True
    match: Match

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        units = Counter[str]()
        for pick in force.matching(self.match):
            units[str(pick.options.get("quality"))] += pick.copies
        usual = [die for die, number in units.items() if number == max(units.values())]
        if usual and (initiative := force.settings.get("initiative")) not in usual:
            yield self.problem(
                f"Initiative is {initiative}, but the most common unit quality is "
                f"{listed(usual, 'or')}.",
                f"Most armies would have more {initiative} units."
                if "initiative" in force.locked
                else f"Most armies would set initiative to {listed(usual, 'or')}.",
                setting="initiative",
            )

    def constrain(self, plan: Plan) -> None:
        def of(die: Value) -> dict[int, float]:
            return plan.total(lambda p: p.matches(self.match) and p.options.get("quality") == die)

        usual = plan.force.settings.get("initiative")
        for die in dict.fromkeys(p.options.get("quality") for p in plan.force.matching(self.match)):
            if die != usual:
                plan.at_least({**of(usual), **dict.fromkeys(of(die), -1)}, 0)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        units = wording.matched(self.match, catalogue)
        yield f"An army's initiative usually matches the most common quality among its {units}."


class AirDefence(Rule):
    """Each army's air defence, by how far its air control is above the other's."""

    kind = "air-defence"
    self_contained = True
    exclusive = True
    #: From the furthest below to the furthest above.
    levels: tuple[str, ...]

    def verify(self, catalogue: Catalogue) -> None:
        setting = catalogue.settings.get("air_control")
        if setting is None or len(self.levels) != 2 * len(setting.choices) - 1:
            raise ValueError("it needs a level for each difference in air control")

    def between(self, own: Force, other: Force) -> str:
        order: list[Value] = [value for value, _ in own.catalogue.settings["air_control"].choices]
        ours, theirs = (force.settings.get("air_control") for force in (own, other))
        if theirs not in order:
            return "Not known"
        return self.levels[len(order) - 1 + order.index(ours) - order.index(theirs)]

    def notes(self) -> tuple[tuple[str, str], ...]:
        """What one step gives is our ruling, unless a club has changed the levels."""
        if not (middle := len(self.levels) // 2):
            return ()
        above, below = self.levels[middle + 1].lower(), self.levels[middle - 1].lower()
        text = f"One step apart in air control gives {above} and {below} air defence."
        return (("house" if self.row.source == "house" else "ruling", text),)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        middle, levels = len(self.levels) // 2, [wording.inline(level) for level in self.levels]
        yield f"With the same air control as the enemy, an army's air defence is {levels[middle]}."
        if middle:
            steps = f"{listed(range(1, middle + 1), 'or')} step{'s' * (middle > 1)}"
            yield f"With {steps} more, it is {listed(levels[middle + 1 :], 'or')}."
            yield f"With {steps} less, it is {listed(levels[middle - 1 :: -1], 'or')}."
