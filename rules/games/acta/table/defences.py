"""Shields, interceptors, and the traits that a ship's state switches off."""

from rules.engine.table.formulas import Operand, entered, greatest, joined, least, own, text, when
from rules.engine.table.layout import MOST, Action, Counter, Effect, Input, Remark
from rules.games.acta.table.figures import figures_of
from rules.games.acta.table.ship import (
    ACTIVE,
    CRIPPLED,
    SHORT_HANDED,
    SKELETON,
    Part,
    Ship,
    hidden,
)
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


def interceptors(ship: Ship) -> Part:
    if not (pool := ship.entry.rating("Interceptors")):
        return Part()
    rule, dropped, hits = figures_of("Interceptors"), own("dice-dropped"), own("intercepted")
    first, last, left = rule["first"], rule["last"], own("interceptor-dice")
    by_hits = least(first + hits, last)
    by_dice = when(dropped & left.equals(1), last, least(first + dropped, last))
    needs = when(
        hits | CRIPPLED,
        text("; DFS: ", by_hits, "+, saladiin: ", when(CRIPPLED, "lost", text(by_dice, "+"))),
        f", on {first}+",
    )
    working = ACTIVE & ship.keeps("Interceptors")
    now = when(left, text(left, when(left > 1, " dice", " die"), needs), "no dice left this turn")
    return Part(
        counters=(
            hidden("dice-dropped", "Interceptor dice dropped", each_turn=True),
            hidden("intercepted", "Hits rolled against", each_turn=True),
        ),
        values={
            "interceptor-dice": greatest(
                (under("Intensify Defensive Fire") + 1) * pool - dropped, 0
            ),
            "interceptors": now,
        },
        remarks=(Remark("Interceptors", when(working & (hits | CRIPPLED), own("interceptors"))),),
        actions=(
            Action(
                "intercept",
                "Interceptors",
                (
                    Effect("intercepted", "add", entered("hits")),
                    Effect("dice-dropped", "add", entered("dropped")),
                ),
                says=text("interceptors rolled, and ", entered("dropped"), " dropped out"),
                inputs=(
                    Input("hits", "Hits rolled against", least=1, default=1),
                    Input("dropped", "Dice that dropped out"),
                ),
                shown=working & left,
                obstacle=when(entered("dropped") > left, text("It has only ", left, " left.")),
                hint=text(
                    own("interceptors"), ". DFS drops dice that fail, and saladiin those showing 1."
                ),
            ),
        ),
    )


def traits_off(ship: Ship) -> Part:
    causes: dict[str, Operand] = {
        "Shields": CRIPPLED,
        "Command": CRIPPLED | SHORT_HANDED,
        "Fleet Carrier": CRIPPLED | SKELETON,
        "Dodge": own("drifts") | under("All Stop and Pivot"),
    }
    off = [when(cause, trait) for trait, cause in causes.items() if ship.rating(trait) is not None]
    readings = "DFS rolls for each, on a number that was not recovered; saladiin takes Interceptors"
    crippled = Remark("Traits when crippled", when(ACTIVE & CRIPPLED, readings))
    return Part(
        remarks=(
            *([Remark("Not working", when(ACTIVE, joined(", ", off)))] if off else ()),
            *([crippled] if ship.card.profile.traits else ()),
        )
    )
