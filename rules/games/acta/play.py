"""Constraint kinds that check nothing, but hold figures for play: crews, beacons and scoring."""

from fractions import Fraction
from math import ceil
from typing import Annotated, Self

from pydantic import Field

from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule
from rules.engine.text import listed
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

    def figures(self, catalogue: Catalogue) -> list[tuple[str, str]]:
        return [("Their checks", f"{self.bonus:+}, for {_ships(self.match, catalogue)}.")]


def check_bonus(pick: Pick, force: Force) -> int:
    return sum(rule.bonus for rule in force.rules_of(CheckBonus) if pick.matches(rule.match))


class QueensLost(Rule):
    """Crew quality changes by `bonus` once all of the list's `queens` are out of the battle."""

    kind = "queens-lost"
    queens: Match
    bonus: int

    def figures(self, catalogue: Catalogue) -> list[tuple[str, str]]:
        queens = _ships(self.queens, catalogue)
        return [("Crew quality", f"{self.bonus:+}, once the list has lost all of {queens}.")]


def _ships(match: Match, catalogue: Catalogue) -> str:
    if match.factions and match == Match(factions=match.factions):
        return f"ships of the {listed(map(catalogue.faction_name, match.factions))}"
    return listed(entry.short_name for entry in catalogue.entries if match.covers(entry))


class Initiative(Rule):
    """The fleet's initiative in special cases."""

    kind = "initiative"
    attacking: int | None = None
    without_queen: int | None = None

    def contradicts(self, other: Self, catalogue: Catalogue) -> bool:
        cases = ((self.attacking, other.attacking), (self.without_queen, other.without_queen))
        return any(None not in figures for figures in cases)


class Contact(Rule):
    """Flights that may touch a ship in one turn."""

    kind = "flights-in-contact"
    exclusive = True
    damage_per_flight: Annotated[int, Field(ge=1)]
    plus: int

    def flights(self, entry: Entry) -> int:
        return (entry.number("damage") or 0) // self.damage_per_flight + self.plus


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


def chance(needed: int) -> Fraction:
    return Fraction(min(max(7 - needed, 0), 6), 6)


class VictoryPoints(Rule):
    kind = "victory-points"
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
