"""Shields, and their regeneration."""

from rules.engine.table.formulas import entered, greatest, least, own, text
from rules.engine.table.layout import MOST, Action, Counter, Effect, Input
from rules.engine.table.units import Part
from rules.games.acta.table.ship import ACTIVE, CRIPPLED, Ship, hidden
from rules.games.acta.table.special_actions import under


def shields(ship: Ship) -> Part:
    points, _, rate = (ship.rating("Shields") or "").partition("/")
    if not points.isdecimal():
        return Part()
    boxes, up = min(int(points), MOST), ACTIVE & ~CRIPPLED & ship.keeps("Shields")
    track = Counter("shields", "Shields", "track", boxes, boxes=boxes, shown=up)
    diverted = under("Divert Auxiliary Power to Shields") * (boxes // 2)
    if rate.isdecimal() or not rate:
        regained = greatest(int(rate or 0), diverted)
        return Part((track,), on_advance=(Effect("shields", "add", 0 - regained, up),))
    regained = greatest(entered("roll"), diverted)
    regenerate = Action(
        "regenerate-shields",
        "Regenerate shields",
        (Effect("shields", "add", 0 - regained), Effect("regenerated", "set", 1)),
        says=text("regained ", least(regained, own("shields")), " of its shields"),
        inputs=(Input("roll", f"{rate} rolled", least=1, default=1),),
        shown=up & own("shields") & ~own("regenerated"),
        hint="In the end phase.",
    )
    used = hidden("regenerated", "Shields regenerated", each_turn=True)
    return Part((track, used), actions=(regenerate,))
