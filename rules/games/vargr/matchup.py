"""The shifts and modifiers that two fleets bring to a battle."""

from collections.abc import Iterator
from functools import partial

from rules.engine import wording
from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.catalogue import Catalogue, Figure
from rules.engine.force import Force
from rules.engine.rule import Rule
from rules.engine.sheet import Table
from rules.engine.text import counted
from rules.games.vargr.fleet import commander, of_kind, tech_level

ROWS = (
    "Attack",
    "Bombardment",
    "Tech level",
    "Column shift",
    "Tactical ability",
    "Tactical modifier",
    "Arms factory",
    "Space combat roll",
    "Bombardment roll",
)


class Combat(Rule):
    kind = "fleet-combat"
    self_contained = True
    exclusive = True
    tech_level_shift: Figure
    tactical_modifier: Figure
    arms_factory_modifier: Figure
    arms_factory_users: tuple[str, ...]

    def calculator(self, first: Force, second: Force) -> Calculator:
        holders = [
            (key, f"{force.roster.title} ({key} list)")
            for key, force in (("first", first), ("second", second))
            if force.settings.get("faction") in self.arms_factory_users
        ]
        choices = (("neither", "Neither"), *holders)
        field = Field("factory", "Arms factory held by", "choice", "neither", choices)
        run = partial(self._report, first, second)
        return Calculator("matchup", "Fleet against fleet", run, (field,) if holders else ())

    def _report(self, first: Force, second: Force, given: Values) -> Report:
        holder = given.get("factory")
        # One faction holds the factory, so two fleets of that faction both gain.
        shared = first.settings.get("faction") == second.settings.get("faction")
        both = shared and holder in ("first", "second")
        ours = self._column(first, second, both or holder == "first")
        theirs = self._column(second, first, both or holder == "second")
        ahead = [a for a, b in ((first, second), (second, first)) if self._shift(a, b)]
        notes = [("ruling", "The admiral with the lowest precedence number commands.")]
        if not (commander(first) and commander(second)):
            notes = [("ruling", "Tactical ability counts only if both fleets have an admiral.")]
        columns = ("Figure", first.roster.title, second.roster.title)
        return Report(
            f"{ahead[0].roster.title} gains the column shift" if ahead else "No column shift",
            tables=(Table("Modifiers", columns, tuple(zip(ROWS, ours, theirs, strict=True))),),
            notes=(*notes, ("missing", "Look the results up in Fifth Frontier War's tables.")),
        )

    def _shift(self, force: Force, enemy: Force) -> int:
        ours, theirs = tech_level(force), tech_level(enemy)
        ahead = ours is not None and theirs is not None and ours > theirs
        return self.tech_level_shift if ahead else 0

    def _column(self, force: Force, enemy: Force, supplied: bool) -> tuple[str, ...]:
        admiral, rival, level = commander(force), commander(enemy), tech_level(force)
        gap = admiral.number("tactical") - rival.number("tactical") if admiral and rival else 0
        tactics = self.tactical_modifier * ((gap > 0) - (gap < 0))
        factory = self.arms_factory_modifier if supplied else 0
        squadrons = of_kind(force, "squadron")
        return (
            f"{sum(pick.number('attack') * pick.copies for pick in squadrons):,}",
            f"{sum(pick.number('bombardment') * pick.copies for pick in squadrons):,}",
            "No squadron" if level is None else str(level),
            signed(self._shift(force, enemy)),
            signed(admiral.number("tactical")) if admiral else "No admiral",
            *map(signed, (tactics, factory, tactics + factory, factory)),
        )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield (
            "A fleet's tech level is that of its lowest squadron. The higher fleet gains "
            f"{counted(self.tech_level_shift, 'column shift')}."
        )
        yield (
            f"The admiral with the better tactical ability adds {self.tactical_modifier} in space "
            "combat, and the other subtracts as much."
        )
        users = wording.faction_names(self.arms_factory_users, catalogue, "or") or "nobody"
        yield (
            f"The arms factory adds {self.arms_factory_modifier} in space combat and bombardment, "
            f"when it is held by {users}."
        )


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"
