"""The solar wind: who sets it, and how far a sailing ship gets in it."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field as Bounds

from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.catalogue import Catalogue
from rules.engine.chances import exactly, percent, rounded
from rules.engine.force import Force
from rules.engine.rule import Rule
from rules.engine.sheet import Table
from rules.games.gothic import leadership

HEADINGS = {"into": "Into the wind", "across": "Across the wind", "with": "With the wind"}
#: Where it blows from. A battle stores a place in this list, counted from 1.
EDGES = ("your edge", "the far edge", "your left", "your right")
Share = Annotated[int, Bounds(ge=1, le=1_000)]


class SolarWind(Rule):
    kind = "solar-wind"
    exclusive = True
    leadership: Annotated[int, Bounds(ge=2, le=12)]
    #: Speeds as percentages of the usual one, for a club that has the table.
    percent_into_wind: Share | None = None
    percent_across_wind: Share | None = None
    percent_with_wind: Share | None = None

    @property
    def choosing(self) -> str:
        return f"{self.leadership} or less on 2d6 ({percent(leadership.passes(self.leadership))})"

    def sentences(self, catalogue: Catalogue) -> list[str]:
        return [
            f"Before the game, you set its direction if you roll {self.choosing}. Otherwise the "
            "enemy does.",
            *(
                f"{HEADINGS[key]}, a ship sails at {share}% of its speed."
                for key, share in self._shares.items()
                if share
            ),
        ]

    def calculator(self, force: Force) -> Calculator:
        speed = next((pick.number("speed") for pick in force.purchases), 0)
        fields = []
        for key in HEADINGS:
            share = self._shares[key] or 100
            fields += [
                Field(f"{key}_percent", f"% speed {key} wind", "int", share, (), 1, 1_000),
                Field(f"{key}_cm", f"Cm {key} wind", "int", 0, (), 0, 10_000),
            ]
        fields.append(Field("speed", "Ship's speed in cm", "int", speed, minimum=0, maximum=1_000))
        steps = "Enter the percentages from your wind table, then each stretch of the move so far."
        return Calculator("wind", "Solar wind", self._report, tuple(fields), steps)

    @property
    def _shares(self) -> dict[str, int | None]:
        shares = (self.percent_into_wind, self.percent_across_wind, self.percent_with_wind)
        return dict(zip(HEADINGS, shares, strict=True))

    def _report(self, given: Values) -> Report:
        speed = int(given["speed"] or 0)
        rates = {key: Fraction(int(given[f"{key}_percent"] or 0), 100) for key in HEADINGS}
        used = sum((int(given[f"{key}_cm"] or 0) / rates[key] for key in HEADINGS), Fraction())
        left = speed - used
        spare = max(left, Fraction())
        rows = tuple(
            (label, f"{rounded(speed * rates[key])} cm", f"{rounded(spare * rates[key])} cm")
            for key, label in HEADINGS.items()
        )
        notes = [
            ("ruling", "At 50% of its speed, each cm that a ship sails uses 2 cm of its move.")
        ]
        if None in self._shares.values():
            text = "The wind table was not recovered. A percentage stays at 100 until you enter it."
            notes.insert(0, ("missing", text))
        return Report(
            f"{rounded(left)} of {speed:,} cm left"
            if left >= 0
            else f"Too far: this takes a speed of {rounded(used)} cm",
            (("You set the wind", exactly(leadership.passes(self.leadership))),),
            (Table("How far it can sail", ("Heading", "A whole move", "From here"), rows),),
            notes=tuple(notes),
        )
