"""Beacon checks, and the experience of those who come through."""

from collections.abc import Iterator, Sequence

from rules.engine.chances import at_least
from rules.engine.force import Force
from rules.engine.table.formulas import nth, of, own, text, total, when
from rules.engine.table.layout import LOST, Counter, Remark, State, Unit
from rules.engine.table.units import Part
from rules.games.acta.figures import Hyperspace, SurvivorExperience
from rules.games.acta.table.ship import ACTIVE, CHECK, CRIPPLED, SKELETON, Ship


def beacon(ship: Ship) -> Part:
    rules = (r for r in ship.force.rules_of(Hyperspace) if not ship.pick.matches(r.never_roll))
    if (rule := next(rules, None)) is None:
        return Part()
    penalties = (
        own("fired") * rule.fired,
        own("acted") * rule.special_action,
        (CRIPPLED | SKELETON) * rule.crippled,
    )
    again = f'; re-roll within {rule.range_of(ship.entry)}" of a locked-on friend'
    rolls = (f"{n}+ on a d6 ({float(at_least(n)):.0%}){again}" for n in range(2, 7))
    needed = rule.beacon_target - CHECK - total(penalties)
    words = nth(needed - 1, ("cannot fail (100%)", *rolls, "cannot pass (0%)"))
    return Part(
        counters=(Counter("lost", "Beacon lost", "switch", 1, shown=ACTIVE | own("lost")),),
        states=(State("Beacon lost", own("lost")),),
        remarks=(Remark("Beacon check", when(ACTIVE & ~own("lost"), words)),),
    )


def experience(ships: Sequence[Unit], force: Force) -> Iterator[Remark]:
    for rule in force.rules_of(SurvivorExperience)[:1]:
        survivors = total(~(of(ship.key, LOST) | of(ship.key, "adrift")) for ship in ships)
        yield Remark("Extra experience dice", text(survivors * rule.dice))
