"""The victory points that a ship concedes."""

from rules.engine.force import Force
from rules.engine.table.formulas import Operand, own, rounded_up, text, when
from rules.engine.table.layout import LOST, Counter, Remark, State
from rules.engine.table.units import Part
from rules.games.acta.figures import VictoryPoints
from rules.games.acta.table.figures import SCENARIOS, Scenario
from rules.games.acta.table.ship import ADRIFT, CRIPPLED, SKELETON, STRICKEN, Ship

WORTH = own("worth")


def scenario_of(force: Force) -> Scenario:
    return SCENARIOS.get(force.scenario.key if force.scenario else "", Scenario())


def leaving(ship: Ship) -> Part:
    """The ways in which a ship leaves the battle whole."""
    scenario = scenario_of(ship.force)
    allowed = scenario.may_withdraw or own("withdrawn")
    escaped = Counter("escaped", scenario.escape, "switch", 1, shown=~own(LOST))
    return Part(
        counters=(
            *([escaped] if scenario.escape else ()),
            Counter("withdrawn", "Withdrawn", "switch", 1, shown=allowed, folded=True),
            Counter("surrendered", "Surrendered", "switch", 1, folded=True),
        ),
        states=(
            *([State(scenario.escape, own("escaped"), "info")] if scenario.escape else ()),
            State("Withdrawn", own("withdrawn"), "error"),
            State("Surrendered", own("surrendered"), "error"),
        ),
    )


def ship_score(ship: Ship) -> Part:
    if not (rules := ship.force.rules_of(VictoryPoints)):
        return Part()
    rule, scenario = rules[0], scenario_of(ship.force)
    listed = rule.worth(ship.pick, ship.force)
    hurt = CRIPPLED | SKELETON | own("withdrawn") & scenario.withdrawals_score
    captured = own("surrendered") & ~STRICKEN & ~own("lost")
    in_full = own(LOST) | ADRIFT
    loss = when(
        captured,
        WORTH * rule.surrendered,
        when(in_full, WORTH, hurt * rounded_up(WORTH * rule.partial)),
    )
    concedes = loss * scenario.losses_score + own("scanned") * WORTH * scenario.scan
    counters = [Counter("scanned", "Scanned", "switch", 1)] if scenario.scan else []
    values: dict[str, Operand] = {"worth": listed or 0, "concedes": concedes}
    words = when(own("concedes"), text(own("concedes"), " victory points"))
    if listed is None:
        counters.append(Counter("agreed", "Victory points, as agreed", "figure", 9_999))
        unknown = ~WORTH & (hurt | in_full | own("scanned")) & scenario.losses_score
        values |= {"worth": own("agreed"), "unknown": unknown}
        words = when(own("unknown"), "no figure is known: agree one, and enter it", words)
    return Part(tuple(counters), values, remarks=(Remark("Concedes", words),))
