"""Ramming: what the orders change, around a table that the player supplies."""

from typing import Annotated

from pydantic import Field as Bounds

from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.catalogue import Catalogue
from rules.engine.rule import Rule
from rules.engine.sheet import Table
from rules.engine.text import counted
from rules.games.gothic import leadership

AHEAD, BRACE = "All Ahead Full", "Brace for Impact"
ORDERS = (("other", "Neither"), ("ahead", AHEAD), ("brace", BRACE))
FROM_THE_TABLE = "From your ram table, before bracing."
FIELDS = (
    Field("rammer", "Rammer's ram value", "int", 0, minimum=0, maximum=100),
    Field("target", "Target's ram value", "int", 0, minimum=0, maximum=100),
    Field("rammer_ahead", f"The rammer is on {AHEAD}", "bool", False),
    Field("front", "The target is struck from the front", "bool", False),
    Field("target_order", "Target's order", "choice", "other", ORDERS),
    Field("to_rammer", "Damage to rammer", "int", 0, (), 0, 1000, FROM_THE_TABLE),
    Field("to_target", "Damage to target", "int", 0, (), 0, 1000, FROM_THE_TABLE),
)


class Ramming(Rule):
    kind = "ramming"
    exclusive = True
    all_ahead_full_bonus: Annotated[int, Bounds(ge=0, le=100)]
    damage_saved_by_bracing: Annotated[int, Bounds(ge=0, le=100)]

    def sentences(self, catalogue: Catalogue) -> list[str]:
        return [
            f"{AHEAD} raises a ship's ram value by {self.all_ahead_full_bonus}, as the rammer or "
            "if it is struck in front.",
            f"{BRACE} saves a rammed ship {counted(self.damage_saved_by_bracing, 'point')} of "
            "damage.",
        ]

    def charts(self) -> tuple[Table, ...]:
        return (leadership.chart("Leadership tests"),)

    def calculator(self) -> Calculator:
        steps = "Work out the ram values, look them up in your ram table, then enter its damage."
        return Calculator("ramming", "Ramming", self._report, FIELDS, steps)

    def _report(self, given: Values) -> Report:
        rammer, target, to_rammer, to_target = (
            int(given[key] or 0) for key in ("rammer", "target", "to_rammer", "to_target")
        )
        if given["rammer_ahead"]:
            rammer += self.all_ahead_full_bonus
        if given["target_order"] == "ahead" and given["front"]:
            target += self.all_ahead_full_bonus
        figures: tuple[tuple[str, str], ...] = ()
        if to_rammer or to_target:
            if given["target_order"] == "brace":
                to_target = max(to_target - self.damage_saved_by_bracing, 0)
            figures = (
                ("The rammer takes", f"{to_rammer:,}"),
                ("The target takes", f"{to_target:,}"),
            )
        return Report(
            f"Ram value {rammer} against {target}",
            figures,
            (leadership.chart("The target's chance of emergency fire"),),
            notes=(
                ("missing", "The ram table was not recovered, so the damage is what you enter."),
                ("printed", "Emergency fire is batteries only, point-blank, at half firepower."),
                ("ruling", "Bracing helps the ship that is struck, and not the rammer."),
            ),
        )
