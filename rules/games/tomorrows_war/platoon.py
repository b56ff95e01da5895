"""The adviser's taste in armies. None of it is a rule of the game."""

from collections.abc import Iterator

from rules.engine.force import Pick
from rules.engine.plan import Plan, Proportion
from rules.engine.rule import Tally
from rules.games.tomorrows_war.profiles import UNITS

USUAL_NUMBERS = {"infantry": 8, "vehicle": 3, "salvo": 2}
LIKING = {"infantry": 3, "vehicle": 3, "leader": 0.5, "system": 0.7}
#: Up to 1,000 points a platoon has at most 12 infantry units, and then one more for every 80.
MOST_TEAMS, POINTS_PER_TEAM = 12, 80
LEAST_TENTHS_ON_UNITS = 3
#: Of each type, for every 500 points or part of that.
MOST_SALVOS = 2


def appeal(pick: Pick, share: float, lean: str) -> float:
    kind = pick.entry.kind
    liking = LIKING.get(kind, 1)
    if _is_late(pick):
        liking *= 0.25
    if pick.children:
        liking *= 1.5
    if lean == "fighters" and kind in ("strike", "transport"):
        liking = 6
    if lean == "many" and kind in ("infantry", "vehicle"):
        liking *= 3
    return float(liking * share ** {"big": 1.5, "many": 0.9}.get(lean, 1))


def proportions(plan: Plan, tally: Tally, lean: str) -> Iterator[Proportion]:
    def weighted(**weights: int) -> dict[int, float]:
        return plan.total(lambda pick: weights.get(pick.entry.kind, 0))

    points = plan.force.number("points") or 0
    # A leader has three or four infantry units, and one unit may be left over.
    yield Proportion(weighted(leader=3, infantry=-1))
    yield Proportion(weighted(infantry=1, leader=-4), 1)
    yield Proportion(weighted(vehicle=1, infantry=-1))
    teams = max(MOST_TEAMS, points // POINTS_PER_TEAM)
    yield Proportion(weighted(infantry=1), teams * (2 if lean == "many" else 1))
    # In tenths of the limit, so that falling short weighs about as much as a missing unit.
    troops = plan.total(lambda pick: -10 * tally.share_of(pick) * (pick.entry.kind in UNITS))
    yield Proportion(troops, -LEAST_TENTHS_ON_UNITS)
    # A leader arrives late only with units to lead.
    weights = {"leader": 3, "infantry": -1}
    yield Proportion(plan.total(lambda pick: weights.get(pick.entry.kind, 0) * _is_late(pick)))
    # A dropship is for landing reinforcements.
    late = plan.total(lambda pick: -_is_late(pick))
    yield Proportion({**late, **weighted(transport=1)})
    support: dict[str, dict[int, float]] = {}
    for pick, variable in plan.copies.items():
        if pick.entry.kind in ("salvo", "system", "strike", "transport"):
            support.setdefault(pick.entry.key, {})[variable] = 1
    for key, terms in support.items():
        entry, blocks = plan.force.catalogue.entry[key], -(-points // 500)
        # A second copy adds nothing to what can be used any number of times.
        most = MOST_SALVOS * blocks if entry.kind == "salvo" else 1
        yield Proportion(terms, blocks if "one-call" in entry.tags else most)


def _is_late(pick: Pick) -> bool:
    return bool(pick.options.get("reinforcement"))
