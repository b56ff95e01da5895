"""The roll to repair a critical, and what bars it."""

from functools import cache

from rules.engine.table.formulas import Formula, Operand, joined, nth, own, text, total, when
from rules.engine.table.layout import Action, Effect, Input, Option, Remark
from rules.engine.table.units import Part
from rules.games.acta.table.critical_table import CRITICALS, VITAL, Critical
from rules.games.acta.table.criticals import CHOSEN, fresh, named, summed
from rules.games.acta.table.figures import figures_of
from rules.games.acta.table.ship import ACTIVE, CHECK, SHORT_HANDED, Ship, hidden, roll
from rules.games.acta.table.special_actions import PASSED, RESULT, under

REPAIRABLE = [(n, critical) for n, critical in enumerate(CRITICALS) if critical.system != VITAL]


def repair_bonus(ship: Ship) -> Part:
    return Part(values={"self-repairing": ship.keeps("Self-Repairing")})


@cache
def damage_control() -> Part:
    rule, all_hands = figures_of("Damage control"), under("All Hands on Deck")
    modifiers = {
        "skeleton crew": SHORT_HANDED * rule["skeleton"],
        "fires": 0 - summed(lambda c: c.repair),
        "Self-Repairing": own("self-repairing") * rule["self_repairing"],
        "All Hands": all_hands * figures_of("All Hands on Deck")["bonus"],
    }
    signed = (when(m, text(name, when(m > 0, " +", " "), m)) for name, m in modifiers.items())
    needed = roll(rule["check"] - CHECK - total(modifiers.values()))
    barred, ready = own("repair-barred"), own("repair-ready")
    bars = (
        (named(lambda c: c.bars_repair), text("none, after ", named(lambda c: c.bars_repair))),
        (summed(lambda c: c.delays_repair, fresh), "none this turn, after a Hull Breach"),
        (own("repairs") & ~all_hands, "already tried this turn"),
        (~ready, "from next turn"),
    )
    obstacle: Operand = ""
    for condition, words in reversed(bars):
        obstacle = when(condition, words, obstacle)
    name = nth(CHOSEN, (critical.name for _, critical in REPAIRABLE))
    options = tuple(Option(n, c.name, shown=_older(c)) for n, c in REPAIRABLE)
    broken = total(own(critical.key) for _, critical in REPAIRABLE)
    return Part(
        counters=(hidden("repairs", "Repairs tried", each_turn=True),),
        values={
            "repair-ready": total(_older(critical) for _, critical in REPAIRABLE),
            "repair-barred": obstacle,
            "repair-roll": joined(", with ", (needed, joined(", ", signed))),
        },
        remarks=(
            Remark(
                "Damage control", when(ACTIVE & broken, when(barred, barred, own("repair-roll")))
            ),
        ),
        actions=(
            Action(
                "repair",
                "Damage control",
                (
                    *(Effect(c.key, "add", -1, PASSED & CHOSEN.equals(n)) for n, c in REPAIRABLE),
                    Effect("repairs", "add", 1),
                ),
                says=text(when(PASSED, "repaired ", "failed to repair "), name),
                inputs=(Input("critical", "Critical", options=options), RESULT),
                shown=ACTIVE & ~barred,
                hint=text("In the end phase: ", own("repair-roll"), "."),
            ),
        ),
    )


def _older(critical: Critical) -> Formula:
    return own(critical.key) > own(fresh(critical))
