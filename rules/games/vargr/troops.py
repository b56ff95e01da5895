"""Troops: the room that they take, and the strength that they fight at."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Figure
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.text import listed
from rules.engine.verdict import Problem
from rules.games.vargr.fleet import of_kind, travels


class TroopCapacity(Rule):
    kind = "troop-capacity"
    self_contained = True
    #: By type of squadron.
    capacity: dict[str, Figure]
    reduced_divisor: Annotated[int, Field(ge=1)]
    #: The types that carry as much as their defence factor.
    by_defence: tuple[str, ...] = ()

    def room_in(self, squadron: Pick) -> int:
        sort = str(squadron.options.get("type"))
        if sort in self.by_defence:
            return squadron.number("defence")
        divisor = self.reduced_divisor if squadron.options.get("reduced") else 1
        return self.capacity.get(sort, 0) // divisor

    def room(self, force: Force) -> int:
        return sum(self.room_in(pick) * pick.copies for pick in of_kind(force, "squadron"))

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        taken, room = load(force), self.room(force)
        if taken > room:
            yield self.problem(
                f"The troops' face values come to {taken:,}, and the fleet carries {room:,}.",
                f"Leave {taken - room:,} behind, or add squadrons that carry troops.",
                *(pick for pick in embarked(force) if pick.number("factor")),
                flag="The fleet has no room for all its troops.",
            )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "The face values of the troops must fit in the fleet's squadrons."
        types = wording.choice_names("type", self.capacity, catalogue)
        for name, room in zip(types, self.capacity.values(), strict=True):
            yield f"Each {wording.inline(name)} squadron carries {room:,}."
        yield f"For a reduced squadron, divide that by {self.reduced_divisor}."
        if types := wording.choice_names("type", self.by_defence, catalogue):
            names = listed(map(wording.inline, types), "or")
            yield f"Each {names} squadron carries as much as its defence."


class TroopStrength(Rule):
    """What each quality multiplies a unit's face value by."""

    kind = "troop-strength"
    self_contained = True
    anywhere: dict[str, Figure]
    on_ancients_worlds: dict[str, Figure]

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        places = (("", self.anywhere), (" on a world of the Ancients", self.on_ancients_worlds))
        for place, qualities in places:
            for key, times in qualities.items():
                name = wording.option_name(key, catalogue)
                yield wording.sentence(
                    f"{name} troops fight at {times} times their face value{place}"
                )
        yield "These multiply together."


def embarked(force: Force) -> list[Pick]:
    return [pick for pick in of_kind(force, "troops") if travels(force, pick)]


def load(force: Force) -> int:
    return sum(pick.number("factor") * pick.copies for pick in embarked(force))


def strength(force: Force, pick: Pick, *, ancients: bool = False) -> int:
    """Of one copy."""
    total = pick.number("factor")
    for rule in force.rules_of(TroopStrength):
        qualities = [*rule.anywhere.items(), *(rule.on_ancients_worlds.items() if ancients else ())]
        for quality, times in qualities:
            total *= times if pick.options.get(quality) else 1
    return total
