"""The search for the admiral in Gravity Well."""

from fractions import Fraction
from functools import partial
from typing import Annotated

from pydantic import Field as Bounds

from rules.engine.calculators import Calculator, Chart, Field, Report, Values
from rules.engine.catalogue import Catalogue, Figure
from rules.engine.chances import at_least, exactly, percent, rounded
from rules.engine.rule import Rule

MOST_SEARCHERS = 100
TURNS_CHARTED = 8
NOTES = (
    ("printed", "A ship searches from inside the field, in a turn with no special action."),
    ("ruling", "A higher total finds him too. These odds leave out the enemy's search."),
)


class Search(Rule):
    kind = "admiral-search"
    exclusive = True
    found_on: Annotated[int, Bounds(ge=1, le=6)]
    flight_bonus: Annotated[int, Bounds(ge=0, le=6)]
    flight_range: Figure

    def needed(self, *, helped: bool) -> int:
        return max(self.found_on - self.flight_bonus * helped, 1)

    def chance(self, alone: int, helped: int) -> Fraction:
        """That at least one of these ships finds him in one end phase."""
        misses = (1 - at_least(self.needed(helped=aid)) for aid in (False, True))
        return 1 - next(misses) ** alone * next(misses) ** helped

    def sentences(self, catalogue: Catalogue) -> list[str]:
        return [
            "In the end phase, each ship among the asteroids that took no special action may roll "
            f"a d6. With {self.found_on} or more, it takes the admiral aboard.",
            "Flights cannot search.",
            f"A ship adds {self.flight_bonus} if a flight of its side is also in the field, "
            f'{self.flight_range}" away or less.',
        ]

    def remark(self) -> str:
        alone, helped = (self.needed(helped=aid) for aid in (False, True))
        return (
            f'{alone}+ on a d6, or {helped}+ with a flight in the field within {self.flight_range}"'
        )

    def calculator(self, alone: int, helped: int) -> Calculator:
        near = f'The flight is in the field too, within {self.flight_range}".'
        number = partial(Field, type="int", minimum=0, maximum=MOST_SEARCHERS)
        fields = (
            number("alone", "Ships alone", value=min(alone, MOST_SEARCHERS)),
            number("helped", "Ships with a flight", value=min(helped, MOST_SEARCHERS), help=near),
        )
        return Calculator("search", "Search odds", self._report, fields)

    def _report(self, given: Values) -> Report:
        chance = self.chance(int(given["alone"] or 0), int(given["helped"] or 0))
        if not chance:
            return Report("No ship is searching", notes=NOTES)
        by_turn = ((turn, 1 - (1 - chance) ** turn) for turn in range(1, TURNS_CHARTED + 1))
        bars = tuple((str(turn), float(found), percent(found)) for turn, found in by_turn)
        return Report(
            f"You find the admiral in {percent(chance)} of end phases",
            (("This end phase", exactly(chance)), ("End phases, on average", rounded(1 / chance))),
            charts=(Chart("Found within this many end phases", bars),),
            notes=NOTES,
        )
