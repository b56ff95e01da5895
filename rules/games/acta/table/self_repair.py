"""Ships that mend their own hulls."""

from rules.engine.table.formulas import entered, own, text, when
from rules.engine.table.layout import Action, Counter, Effect, Input
from rules.engine.table.units import Part
from rules.games.acta.table.ship import ACTIVE, CRIPPLED, Ship, hidden
from rules.games.acta.table.special_actions import under


def self_repair(ship: Ship) -> Part:
    trait = next((t for t in ("Self-Repairing", "Self-Repair") if ship.rating(t)), None)
    if trait is None:
        return Part()
    rating = ship.rating(trait) or ""
    asked = () if rating.isdigit() else (Input("roll", f"{rating} rolled", least=1, default=1),)
    amount = (under("Regenerate") + 1) * (entered("roll") if asked else int(rating))
    return Part(
        counters=(
            hidden("mended", "Self-repair used", each_turn=True),
            Counter(
                "stays-crippled",
                "Stays crippled",
                "switch",
                1,
                shown=own("stays-crippled"),
                folded=True,
            ),
        ),
        actions=(
            Action(
                "self-repair",
                f"{trait} {rating}",
                (
                    Effect("damage", "add", 0 - amount),
                    Effect("stays-crippled", "set", 1, CRIPPLED),
                    Effect("mended", "set", 1),
                ),
                says=text("mended up to ", amount, " damage"),
                inputs=asked,
                shown=ACTIVE & own("damage") & ~own("mended") & ship.keeps(trait),
                hint=text(
                    "In the end phase", when(under("Regenerate"), ". It will be doubled"), "."
                ),
            ),
        ),
    )
