"""Guerrillas: how they recover in hiding, and when replacement points can rebuild them."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated

from pydantic import Field as Bounds

from rules.engine import wording
from rules.engine.calculators import Calculator, Chart, Field, Report, Values
from rules.engine.catalogue import Catalogue, Match
from rules.engine.chances import rounded
from rules.engine.rule import Rule
from rules.engine.text import counted, listed

LOSSES = tuple((str(lost), f"{lost}%") for lost in range(0, 101, 10))
AT_HOME = "The world that it is named for. The Droyne's is the world called 495-524."
FIELDS = (
    Field("factor", "Its full strength", "int", 10, minimum=1, maximum=100_000),
    Field("losses", "Losses", "choice", "0", LOSSES),
    Field("covert", "Covert", "bool", True),
    Field("home", "On its own world", "bool", True, help=AT_HOME),
    Field("blockaded", "Enemy squadrons or SDBs in the system", "bool", False),
    Field("friend", "Strongest friendly unit there", "int", 0, (), 0, 100_000, "Not a guerrilla."),
)


class Guerrillas(Rule):
    kind = "guerrillas"
    exclusive = True
    match: Match
    #: Of its full strength, for each turn that it starts covert.
    tenths_recovered: Annotated[int, Bounds(ge=1, le=10)]

    def sentences(self, catalogue: Catalogue) -> list[str]:
        share = self.tenths_recovered * 10
        return [
            f"Each turn, a covert unit wins back {share}% of its full strength, unless it has "
            "been wiped out. After that, any unit may change between covert and overt.",
            f"This holds for {wording.matched(self.match, catalogue)}.",
        ]

    def calculator(self) -> Calculator:
        about = "For one unit on a world. Guerrillas never travel, so they are in no fleet."
        return Calculator("guerrillas", "Guerrillas", self._report, FIELDS, about)

    def _report(self, given: Values) -> Report:
        factor, lost = int(given["factor"] or 0), int(given["losses"] or 0) // 10
        turns = ceil(lost / self.tenths_recovered)
        if lost == 10:
            headline = "Eliminated: it recovers nothing"
        elif not lost:
            headline = "At full strength"
        else:
            when = "in" if given["covert"] else "once it has been covert for"
            headline = f"Back to full strength {when} {counted(turns, 'turn')}"
        bars = tuple(
            (
                f"After {counted(turn, 'turn')}" if turn else "Now",
                float(left),
                rounded(factor * left),
            )
            for turn in range(turns + 1)
            for left in [Fraction(min(10 - lost + turn * self.tenths_recovered, 10), 10)]
        )
        bars_to_show = (Chart("Its strength while covert", bars),) if 0 < lost < 10 else ()
        notes = [("ruling", "The friendly unit must match the guerrillas' full strength.")]
        if obstacles := list(_obstacles(given, eliminated=lost == 10)):
            notes.insert(0, ("printed", f"Points cannot rebuild it: {listed(obstacles)}."))
        return Report(
            headline,
            (
                ("Strength now", rounded(Fraction(factor * (10 - lost), 10))),
                ("Replacement points", "Cannot rebuild it" if obstacles else "May rebuild it"),
            ),
            charts=bars_to_show,
            notes=(*notes, ("missing", "What rebuilding costs was not recovered.")),
        )


def _obstacles(given: Values, *, eliminated: bool) -> Iterator[str]:
    if not (given["covert"] or eliminated):
        yield "it is overt"
    if not given["home"]:
        yield "this is not its own world"
    if given["blockaded"]:
        yield "the enemy has squadrons or SDBs in the system"
    if int(given["friend"] or 0) < int(given["factor"] or 0):
        yield f"no friendly unit there has a strength of {given['factor']:,} or more"
