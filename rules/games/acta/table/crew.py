"""Crew quality as the battle leaves it."""

from rules.engine.table.formulas import TURN, of, own, text, when
from rules.engine.table.layout import Action, Effect, Remark, State
from rules.engine.table.units import Part
from rules.games.acta.figures import check_bonus, crew_quality
from rules.games.acta.table.figures import figures_of
from rules.games.acta.table.ship import ACTIVE, CHECK, FLEET, Ship, hidden, roll


def crew(ship: Ship) -> Part:
    rule, queenless, disrupted = (
        figures_of("Comms Disruptor"),
        of(FLEET, "queenless"),
        own("disrupted"),
    )
    quality = crew_quality(ship.pick, ship.force) + queenless
    check = quality + check_bonus(ship.pick, ship.force) - disrupted * rule["penalty"]
    return Part(
        counters=(hidden("disrupted-until", "Last turn of disruption"),),
        values={
            "check": check,
            "disrupted": own("disrupted-until") >= TURN,
            "disrupted-roll": when(
                disrupted, text("Disrupted: ", roll(rule["check"] - CHECK), ". ")
            ),
        },
        states=(State("Comms disrupted", ACTIVE & disrupted),),
        remarks=(
            Remark("No queen left", when(ACTIVE & queenless, text("crew quality ", quality))),
        ),
        actions=(
            Action(
                "disrupt",
                "Hit by a Comms Disruptor",
                (Effect("disrupted-until", "set", TURN + 1),),
                says="comms disrupted",
                shown=ACTIVE,
                place="folded",
            ),
        ),
        cells=ship.cell("quality", when(queenless, text(quality))),
    )
