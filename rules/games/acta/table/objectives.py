"""The panel of the scenario's objectives, which adds up the side's victory points."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.force import Force, Pick
from rules.engine.table.formulas import Formula, of, own, text, total, when
from rules.engine.table.layout import Counter, Remark, Unit
from rules.engine.table.tracks import POINTS
from rules.games.acta.figures import VictoryPoints
from rules.games.acta.table.score import scenario_of
from rules.games.acta.table.wings import SCORING


def objectives(ships: Sequence[Unit], wings: Sequence[tuple[Pick, Unit]], force: Force) -> Unit:
    """Its values `scored` and `conceded` are the side's."""
    scenario = scenario_of(force)
    counters = [replace(one, label="Other victory points") for one in POINTS.counters]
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
        pools.setdefault(pick.entry.key, (pick, []))[1].append(of(unit.key, SCORING))
    return total(
        total(lost) // pick.entry.per_purchase * (rule.worth(pick, force) or 0)
        for rule in force.rules_of(VictoryPoints)[:1]
        for pick, lost in pools.values()
    )
