"""The traits that a ship's state switches off."""

from rules.engine.table.formulas import Operand, joined, own, when
from rules.engine.table.layout import Remark
from rules.engine.table.units import Part
from rules.games.acta.table.ship import ACTIVE, CRIPPLED, SHORT_HANDED, SKELETON, Ship
from rules.games.acta.table.special_actions import under


def traits_off(ship: Ship) -> Part:
    causes: dict[str, Operand] = {
        "Shields": CRIPPLED,
        "Command": CRIPPLED | SHORT_HANDED,
        "Fleet Carrier": CRIPPLED | SKELETON,
        "Dodge": own("drifts") | under("All Stop and Pivot"),
    }
    off = [when(cause, trait) for trait, cause in causes.items() if ship.rating(trait) is not None]
    readings = "DFS rolls for each (number unknown); saladiin takes Interceptors"
    crippled = Remark("Traits when crippled", when(ACTIVE & CRIPPLED, readings))
    return Part(
        remarks=(
            *([Remark("Not working", when(ACTIVE, joined(", ", off)))] if off else ()),
            *([crippled] if ship.card.profile.traits else ()),
        )
    )
