"""Troop replacement points a turn, from worlds and from a faction's own allowance."""

from collections.abc import Iterator
from functools import partial

from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.catalogue import Catalogue, Figure, Key, Name, Record, Short
from rules.engine.force import Force
from rules.engine.rule import Rule
from rules.engine.sheet import Table


class World(Record):
    name: Name
    hex: Short = ""
    points: Figure
    race: Short = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.hex})" if self.hex else self.name


class Allowance(Record):
    faction: Key
    points: Figure = 0
    #: Six-sided.
    dice: Figure = 0
    from_year: Figure
    race: Short = ""
    placed: Short = ""

    @property
    def amount(self) -> str:
        return _sum(self.points, self.dice)


class Replacements(Rule):
    kind = "replacements"
    exclusive = True
    worlds: tuple[World, ...]
    allowances: tuple[Allowance, ...]

    def verify(self, catalogue: Catalogue) -> None:
        for allowance in self.allowances:
            if allowance.faction not in catalogue.faction:
                raise ValueError(f"there is no faction “{allowance.faction}”")

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        for row in self.allowances:
            race = f" They are {row.race}." if row.race else ""
            placed = f" Where they arrive: {row.placed}." if row.placed else ""
            yield (
                f"From {row.from_year}, {catalogue.faction_name(row.faction)} gains {row.amount} "
                f"replacement point{'s' * (row.amount != '1')} a turn.{race}{placed}"
            )
        yield "The chart of worlds gives the points that each yields to whoever controls it."

    def charts(self) -> tuple[Table, ...]:
        rows = tuple((world.label, str(world.points), world.race) for world in self.worlds)
        return (Table("Troop replacements by world", ("World", "Points", "Race"), rows),)

    def calculator(self, force: Force) -> Calculator:
        first = min((row.from_year for row in self.allowances), default=0)
        worlds = (
            Field(f"world_{number}", f"{world.label}: {world.points}", "bool", False)
            for number, world in enumerate(self.worlds, 1)
        )
        return Calculator(
            "replacements",
            "Replacements",
            partial(self._report, force),
            (Field("year", "Year", "int", first, minimum=0, maximum=10_000), *worlds),
            "Tick the worlds that your faction controls.",
        )

    def _report(self, force: Force, given: Values) -> Report:
        faction, year = force.settings.get("faction"), int(given["year"] or 0)
        held = [world for number, world in enumerate(self.worlds, 1) if given[f"world_{number}"]]
        own = [row for row in self.allowances if row.faction == faction and row.from_year <= year]
        points = sum(world.points for world in held) + sum(row.points for row in own)
        dice = sum(row.dice for row in own)
        rows = [(world.label, str(world.points), world.race, "There") for world in held]
        rows += [(force.catalogue.faction_name(faction), r.amount, r.race, r.placed) for r in own]
        spread = (
            ("Range", f"{points + dice:,} to {points + 6 * dice:,}"),
            ("Mean", f"{points + 3.5 * dice:g}"),
        )
        table = Table("Where they come from", ("From", "Points", "Race", "Placed"), tuple(rows))
        return Report(
            f"Troop replacement points a turn: {_sum(points, dice)}",
            spread if dice else (),
            (table,) if rows else (),
            notes=(("missing", "Points from the reinforcement track are not counted."),),
        )


def _sum(points: int, dice: int) -> str:
    if not dice:
        return str(points)
    return f"{dice}d6 + {points}" if points else f"{dice}d6"
