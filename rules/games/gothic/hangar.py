"""A ship's fighters. A squadron is ready, in flight, reloading or lost.

`away` counts those that have not come back, so a loss falls first on those in flight, and taking
the mark back returns the squadron to where it was. `landed-N` counts those that landed N turns ago.
"""

from collections.abc import Iterator
from itertools import pairwise

from rules.engine.table.formulas import TURN, Formula, Operand, greatest, least, own, text, when
from rules.engine.table.layout import Action, Counter, Effect, Remark
from rules.engine.table.units import Part, number_of
from rules.games.gothic.figures import FighterOperations
from rules.games.gothic.orders import LAUNCH_ORDER
from rules.games.gothic.phases import END, LAND, LAUNCH, acts_in, during

#: The track on which lost squadrons are marked.
SQUADRONS = "squadrons"
FLYING = "flying"


def hangar(rule: FighterOperations, carried: int, rate: int) -> Part:
    wait, lost, flying = rule.turns_to_relaunch, own(SQUADRONS), own(FLYING)
    landed = [f"landed-{age}" for age in range(wait)]
    values: dict[str, Operand] = {FLYING: greatest(own("away") - lost, 0)}
    aboard = greatest(carried - lost - flying, 0)
    reloads = []
    for age in reversed(range(wait)):
        values[f"reloading-{age}"] = least(own(landed[age]), aboard)
        number = own(f"reloading-{age}")
        values[f"aboard-{age}"] = aboard - number
        aboard = own(f"aboard-{age}")
        due = text(number_of(number, "squadron"), ", ready in turn ", TURN + (wait - age))
        reloads.append(Remark("Reloading", when(number, due)))
    summary = text(own("ready"), " ready, ", flying, " in flight, ", lost, " lost")
    return Part(
        counters=(
            Counter("away", "Squadrons away", "hidden", carried),
            Counter("launched", "Squadrons launched", "hidden", each_turn=True),
            *(Counter(k, "Squadrons landed", "hidden", each_turn=k == landed[0]) for k in landed),
        ),
        values={**values, "ready": aboard},
        remarks=(Remark("Fighters", summary), *reloads),
        actions=tuple(_actions(rule, rate)),
        on_advance=tuple(Effect(b, "set", own(a), during(END)) for a, b in pairwise(landed)),
    )


def _actions(rule: FighterOperations, rate: int) -> Iterator[Action]:
    flying = own(FLYING)
    launches, landings = (
        when(own(LAUNCH_ORDER), most(rate, ordered=True), most(rate, ordered=False))
        for most in (rule.launches, rule.landings)
    )
    left = least(own("ready"), greatest(launches - own("launched"), 0))
    lost_aboard = greatest(own(SQUADRONS) - own("away"), 0)
    yield Action(
        "launch",
        text("Launch a squadron (", left, " left)"),
        (Effect("away", "add", lost_aboard + 1), Effect("launched", "add", 1)),
        text("launched a squadron, ", flying + 1, " in flight"),
        shown=acts_in(LAUNCH),
        obstacle=_obstacle(left, own("ready"), "No squadron is ready.", "launch"),
    )
    left = least(flying, greatest(landings - own("landed-0"), 0))
    yield Action(
        "land",
        text("Land a squadron (", left, " left)"),
        (Effect("away", "add", -1), Effect("landed-0", "add", 1)),
        text("landed a squadron, ready in turn ", TURN + rule.turns_to_relaunch),
        shown=acts_in(LAND),
        obstacle=_obstacle(left, flying, "No squadron is in flight.", "land"),
    )
    yield Action(
        "lose",
        "Lose a squadron in flight",
        (Effect(SQUADRONS, "add", 1),),
        text("lost a squadron, ", flying - 1, " in flight"),
        shown=flying > 0,
    )


def _obstacle(left: Formula, squadrons: Formula, none: str, verb: str) -> Formula:
    """A spent button stays for its phase, so that no other comes under the finger."""
    return when(left, "", when(squadrons, f"It can {verb} no more this turn.", none))
