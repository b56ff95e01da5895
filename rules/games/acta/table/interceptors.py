"""Interceptors, under both readings of how they wear down."""

from rules.engine.table.formulas import entered, greatest, least, own, text, when
from rules.engine.table.layout import Action, Effect, Input, Remark
from rules.engine.table.units import Part
from rules.games.acta.table.figures import figures_of
from rules.games.acta.table.ship import ACTIVE, CRIPPLED, Ship, hidden
from rules.games.acta.table.special_actions import under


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
