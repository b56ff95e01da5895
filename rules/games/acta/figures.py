"""Constraint kinds that check nothing, but hold figures for play: crews, beacons and scoring."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, Self

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule
from rules.engine.text import counted, listed
from rules.games.acta.budget import Allocation
from rules.games.acta.queens import highest


class CrewQuality(Rule):
    """Changes the crew quality of matching ships. These rows apply in their order."""

    kind = "crew-quality"
    match: Match
    #: Only the matching ships of the highest level in the list.
    highest_only: bool = False
    bonus: int = 0
    at_most: int | None = None
    at_least: int | None = None

    def apply(self, quality: int, pick: Pick, force: Force) -> int:
        if not pick.matches(self.match):
            return quality
        if self.highest_only and pick not in highest(force, self.match):
            return quality
        quality = max(quality + self.bonus, self.at_least or 0)
        return quality if self.at_most is None else min(quality, self.at_most)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        whose = wording.matched(self.match, catalogue, "or" if self.highest_only else "and")
        if self.highest_only:
            whose = f"the list's highest-level ship among {whose}"
        least, most = self.at_least, self.at_most
        effects = [f"changes by {self.bonus:+}"] if self.bonus else []
        if least is not None and least == most:
            effects.append(f"is always {most}")
        else:
            ends = (("below", least), ("above", most))
            effects += [f"is never {side} {end}" for side, end in ends if end is not None]
        yield f"For {whose}, crew quality {listed(effects) or 'does not change'}."


def crew_quality(pick: Pick, force: Force) -> int:
    quality = pick.number("crew_quality")
    for rule in force.rules_of(CrewQuality):
        quality = rule.apply(quality, pick, force)
    return quality


class CheckBonus(Rule):
    """Matching ships add `bonus` to crew quality checks. Their crew quality stays as it is."""

    kind = "check-bonus"
    match: Match
    bonus: int

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        whose = wording.matched(self.match, catalogue)
        yield f"Crew quality checks are at {self.bonus:+} for {whose}."


def check_bonus(pick: Pick, force: Force) -> int:
    return sum(rule.bonus for rule in force.rules_of(CheckBonus) if pick.matches(rule.match))


class QueensLost(Rule):
    """Crew quality changes by `bonus` once all of the list's `queens` are out of the battle."""

    kind = "queens-lost"
    queens: Match
    bonus: int

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"Crew quality changes by {self.bonus:+} once the fleet has lost all its queens."
        yield f"The queen ships are {wording.matched(self.queens, catalogue)}."


class Initiative(Rule):
    """The fleet's initiative in special cases."""

    kind = "initiative"
    attacking: int | None = None
    without_queen: int | None = None

    def contradicts(self, other: Self, catalogue: Catalogue) -> bool:
        cases = ((self.attacking, other.attacking), (self.without_queen, other.without_queen))
        return any(None not in figures for figures in cases)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        if self.attacking is not None:
            yield f"When the fleet attacks, its initiative is {self.attacking:+}."
        if self.without_queen is not None:
            yield f"With no queen left, the fleet's initiative is {self.without_queen:+}."


class Contact(Rule):
    """Flights that may touch a ship in one turn."""

    kind = "flights-in-contact"
    self_contained = True
    exclusive = True
    damage_per_flight: Annotated[int, Field(ge=1)]
    plus: int

    def flights(self, entry: Entry) -> int:
        return (entry.number("damage") or 0) // self.damage_per_flight + self.plus

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield (
            f"In one turn a ship can be touched by {counted(self.plus, 'flight')}, and by one more "
            f"for every full {counted(self.damage_per_flight, 'point')} of its starting damage."
        )


class Hyperspace(Rule):
    kind = "hyperspace"
    exclusive = True
    stealth: int
    stealth_trait: str = "Stealth"
    ordnance_loses: tuple[str, ...]
    beacon_target: int
    fired: int
    special_action: int
    crippled: int
    reroll_range: int
    advanced_range: int
    advanced_trait: str
    never_roll: Match

    def needed(self, quality: int, *, fired: bool, acted: bool, hurt: bool) -> int:
        """The lowest roll of a d6 that keeps the beacon; above 6 if none does."""
        penalty = fired * self.fired + acted * self.special_action + hurt * self.crippled
        return max(self.beacon_target - quality - penalty, 1)

    def traits_of(self, ship: Entry) -> tuple[str, ...]:
        """Every ship has the same stealth rating here, whatever its own."""
        kept = (trait for trait in ship.traits if not trait.startswith(f"{self.stealth_trait} "))
        return tuple(sorted((*kept, f"{self.stealth_trait} {self.stealth}+")))

    def range_of(self, entry: Entry) -> int:
        return self.advanced_range if self.advanced_trait in entry.traits else self.reroll_range

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"Every ship has {self.stealth_trait} {self.stealth}+, whatever its own rating."
        if self.ordnance_loses:
            yield f"Missiles and other ordnance lose {listed(self.ordnance_loses)}."
        yield (
            f"To keep its beacon, a ship needs {self.beacon_target} on d6 + crew quality. "
            f"The roll is at {self.fired:+} if it fired, {self.special_action:+} if it took a "
            f"special action, and {self.crippled:+} if it is crippled."
        )
        yield (
            f'A ship that fails may roll again within {self.reroll_range}" of a locked-on friend, '
            f'or within {self.advanced_range}" if it has {self.advanced_trait}.'
        )
        yield f"No roll is needed for {wording.matched(self.never_roll, catalogue)}."


class SurvivorExperience(Rule):
    kind = "survivor-experience"
    exclusive = True
    dice: Annotated[int, Field(ge=1, le=100)]

    def sentences(self, catalogue: Catalogue) -> list[str]:
        dice = counted(self.dice, "more experience die", "more experience dice")
        return [f"In a campaign, each ship that comes through gets {dice}, whoever won."]


class VictoryPoints(Rule):
    kind = "victory-points"
    self_contained = True
    exclusive = True
    #: By the ship's level less the scenario's, from the lowest difference to the highest.
    points: tuple[Annotated[float, Field(ge=0, le=10_000)], ...]
    doubled: Match
    surrendered: float = 2
    partial: float = 0.25

    def verify(self, catalogue: Catalogue) -> None:
        for row in catalogue.constraints:
            levels = len(row.params.get("levels", ()))
            if row.kind == Allocation.kind and len(self.points) != 2 * levels - 1:
                raise ValueError(f"“points” needs {2 * levels - 1} figures")

    def worth(self, pick: Pick, force: Force) -> float | None:
        """The points for destroying one ship or one wing. None if nobody has given a figure."""
        levels = [level for rule in force.rules_of(Allocation) for level in rule.levels]
        if pick.entry.level not in levels:
            return (
                None
                if pick.options.get("victory_points") is None
                else pick.number("victory_points")
            )
        steps = levels.index(pick.entry.level) - levels.index(str(force.settings["level"]))
        return self.points[steps + len(levels) - 1] * (2 if pick.matches(self.doubled) else 1)

    def in_part(self, worth: float) -> int:
        return ceil(worth * self.partial)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        middle, points = len(self.points) // 2, [f"{number:g}" for number in self.points]
        yield (
            "A ship of the scenario's level that is destroyed or adrift yields "
            f"{points[middle]} victory points."
        )
        if middle:
            steps = f"{listed(range(1, middle + 1), 'or')} level{'s' * (middle > 1)}"
            yield f"At {steps} below it, a ship yields {listed(points[middle - 1 :: -1], 'or')}."
            yield f"At {steps} above it, a ship yields {listed(points[middle + 1 :], 'or')}."
        yield (
            f"One that surrenders yields {self.surrendered:g} times as much. One that is "
            f"withdrawn, crippled or skeleton crewed yields {self.partial * 100:g}%, rounded up."
        )
        yield f"The points are doubled for {wording.matched(self.doubled, catalogue)}."
