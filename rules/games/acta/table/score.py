"""Victory points: what each ship and pool of wings concedes, and the scenario's objectives."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.force import Force, Pick
from rules.engine.table.formulas import Formula, Operand, of, own, rounded_up, text, total, when
from rules.engine.table.layout import LOST, Counter, Remark, State, Unit
from rules.engine.table.tracks import POINTS
from rules.games.acta.play import VictoryPoints
from rules.games.acta.table.figures import SCENARIOS, Scenario
from rules.games.acta.table.ship import ADRIFT, CRIPPLED, SKELETON, STRICKEN, Part, Ship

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


def objectives(ships: Sequence[Unit], wings: Sequence[tuple[Pick, Unit]], force: Force) -> Unit:
    """Its values `scored` and `conceded` are the side's."""
    scenario, counters = scenario_of(force), list(POINTS.counters)
    earned = [own("points")]
    if scenario.objective:
        label, points, most = scenario.objective
        label += f" ({points} points{' each' * (most > 1)})"
        counters.insert(0, Counter("objective", label, "count" if most > 1 else "switch", most))
        earned.append(own("objective") * points)
    if scenario.escape:
        earned += [of(ship.key, "escaped") * of(ship.key, "worth") for ship in ships]
    for_ships, for_wings = own("for-ships"), own("for-wings")
    unknown = when(total(of(ship.key, "unknown") for ship in ships), " + Ancients")
    brief = [Remark(force.scenario.name, force.scenario.text)] if force.scenario else []
    return replace(
        POINTS,
        counters=tuple(counters),
        values={
            "for-ships": total(of(ship.key, "concedes") for ship in ships),
            "for-wings": _for_wings(wings, force) * scenario.losses_score,
            "conceded": for_ships + for_wings,
            "conceded-text": text(own("conceded"), unknown),
            "scored": total(earned),
        },
        remarks=(
            *brief,
            Remark("Conceded for ships", when(for_ships, text(for_ships))),
            Remark("Conceded for whole wings", when(for_wings, text(for_wings))),
        ),
    )


def _for_wings(wings: Sequence[tuple[Pick, Unit]], force: Force) -> Formula:
    """Bought flights are pooled by type, and each whole wing's worth scores."""
    pools: dict[str, tuple[Pick, list[Formula]]] = {}
    for pick, unit in wings:
        pools.setdefault(pick.entry.key, (pick, []))[1].append(of(unit.key, "flights"))
    return total(
        total(lost) // pick.entry.per_purchase * (rule.worth(pick, force) or 0)
        for rule in force.rules_of(VictoryPoints)[:1]
        for pick, lost in pools.values()
    )
