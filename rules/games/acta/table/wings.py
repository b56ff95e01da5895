"""A bought wing's card, and which of its lost flights score."""

from dataclasses import replace

from rules.engine.force import Force, Pick
from rules.engine.sheet import Card
from rules.engine.table.formulas import own, text, when
from rules.engine.table.layout import OUT, Action, Counter, Effect, Remark, State, Unit
from rules.engine.table.tracks import unit_of
from rules.engine.table.units import Part, extended

#: A value: the lost flights that count towards victory points.
SCORING = "scoring-flights"
#: The Dilgar's Suicide Fighters: the flight that may crash, and the one year in which it may.
SUICIDE_FIGHTER, SUICIDE_YEAR = "dilgar/thorun-dartfighter", 2232


def wing(card: Card, pick: Pick, force: Force) -> Unit:
    unit = unit_of(card)
    unit = replace(unit, states=(State("Bought wing", True, "info"), *unit.states))
    if pick.entry.key == SUICIDE_FIGHTER and force.number("year") in (None, SUICIDE_YEAR):
        return extended(unit, _suicide_runs())
    return extended(unit, Part(values={SCORING: own("flights")}))


def _suicide_runs() -> Part:
    lost, crashed = own("flights"), own("crashed")
    return Part(
        counters=(Counter("crashed", "Crashed", "hidden"),),
        values={SCORING: when(lost > crashed, lost - crashed, 0)},
        remarks=(Remark("Suicide runs", when(crashed, text(crashed, ", for no victory points"))),),
        actions=(
            Action(
                "crash",
                "Suicide run",
                (Effect("flights", "add", 1), Effect("crashed", "add", 1)),
                says="crashed a flight into its target",
                shown=~own(OUT),
                hint=f"In {SUICIDE_YEAR} only: 1 AD, Super AP, Triple Damage",
            ),
        ),
    )
