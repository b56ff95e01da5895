"""Spending troop replacement points: where a faction may raise a unit, and what is left."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine import wording
from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.catalogue import Catalogue, Figure, Key, Name
from rules.engine.force import Force
from rules.engine.limits import Refused
from rules.engine.rule import Rule
from rules.engine.sheet import Table
from rules.engine.text import counted, listed

POINTS = (
    Field("points", "Points on the world", "int", 0, minimum=0, maximum=100_000),
    Field("cost", "What the unit costs", "int", 0, (), 0, 100_000, "From your own rules."),
)
AT_A_BASE = (
    Field("marines", "The unit is of marines", "bool", False),
    Field("base", "An Imperial naval base is on the world", "bool", False),
    Field("garrisoned", "The world has a garrison", "bool", False),
    Field("contested", "Two or more states have troops there", "bool", False),
)
NOTES = (
    ("missing", "The usual way to spend points, and what units cost, were not recovered."),
    ("", "To rebuild guerrillas, use the Guerrillas calculator."),
)


class Recruitment(Rule):
    kind = "recruitment"
    exclusive = True
    training_world: Name
    training_factions: tuple[Key, ...]
    #: In battalions of regular Imperial troops.
    cadre: Figure
    most_points_on_training_world: Figure
    #: These may raise marines at a naval base.
    marine_factions: tuple[Key, ...]

    def verify(self, catalogue: Catalogue) -> None:
        for key in (*self.training_factions, *self.marine_factions):
            if key not in catalogue.faction:
                raise ValueError(f"there is no faction “{key}”")

    def sentences(self, catalogue: Catalogue) -> list[str]:
        trainers, marines = (
            wording.capital(wording.faction_names(keys, catalogue)) if keys else "No faction"
            for keys in (self.training_factions, self.marine_factions)
        )
        world, most = self.training_world, counted(self.most_points_on_training_world, "point")
        return [
            f"{trainers} may raise troops on {world}, contested or not, while "
            f"{counted(self.cadre, 'battalion')} of Imperial regulars are there.",
            f"{world} holds {most} at most.",
            f"{marines} may raise or refill marines at an Imperial naval base, if its world has "
            "a garrison and no second state's troops.",
        ]

    def trains(self, force: Force) -> bool:
        return force.settings.get("faction") in self.training_factions

    def calculators(self, force: Force, points: int) -> Iterator[Calculator]:
        """One, if the faction has a place of its own to spend at. `points` is what it holds."""
        fields = list(AT_A_BASE) if force.settings.get("faction") in self.marine_factions else []
        if self.trains(force):
            fields += [
                Field("training", f"The world is {self.training_world}", "bool", False),
                Field("cadre", "Battalions of Imperial regulars there", "int", 0, (), 0, 100_000),
            ]
        if fields:
            held = replace(POINTS[0], value=points)
            fields = [held, *POINTS[1:], *fields]
            yield Calculator("spending", "Spending replacements", self._report, tuple(fields))

    def _report(self, given: Values) -> Report:
        points, cost = int(given["points"] or 0), int(given["cost"] or 0)
        most = self.most_points_on_training_world
        if given.get("training") and points > most:
            raise Refused(f"{self.training_world} holds {counted(most, 'point')} at most.")
        ways = {}
        if "training" in given:
            ways[f"At {self.training_world}"] = list(self._against_training(given))
        if "base" in given:
            ways["At a naval base"] = list(_against_marines(given))
        if all(ways.values()):
            headline = (
                "Neither special rule applies" if len(ways) > 1 else "This rule does not apply"
            )
        elif cost > points:
            headline = f"Allowed here, but {counted(cost - points, 'point')} short"
        else:
            headline = "The unit may be raised here"
        figures: tuple[tuple[str, str], ...] = ()
        if 0 < cost <= points:
            figures = (
                ("Points left after one", f"{points - cost:,}"),
                ("Enough for", counted(points // cost, "unit")),
            )
        rows = tuple((way, f"No: {listed(why)}" if why else "Yes") for way, why in ways.items())
        return Report(headline, figures, (Table("", ("Where", "Allowed"), rows),), notes=NOTES)

    def _against_training(self, given: Values) -> Iterator[str]:
        if not given["training"]:
            yield "this is another world"
        elif (short := self.cadre - int(given["cadre"] or 0)) > 0:
            yield f"the cadre is {counted(short, 'battalion')} short of {self.cadre:,}"


def _against_marines(given: Values) -> Iterator[str]:
    if not given["marines"]:
        yield "the unit is not of marines"
    if not given["base"]:
        yield "there is no base"
    if not given["garrisoned"]:
        yield "the world has no garrison"
    if given["contested"]:
        yield "the world is contested"
