"""A ship with no damage left: the roll for its fate, and its blast."""

from rules.engine.table.formulas import entered, nth, own, text, total, when
from rules.engine.table.layout import Action, Counter, Effect, Input, Option, Remark, State
from rules.engine.table.units import Part
from rules.games.acta.table.figures import FATES, figures_of
from rules.games.acta.table.ship import STRICKEN, Ship

FATE = own("fate")
STATES = ("Stricken", *(state for _, state, _ in FATES))
EXPLODING, EXPLODED = STATES.index("Exploding"), STATES.index("Exploded")
D6 = Input("roll", "Your d6", default=1, options=tuple(Option(n, str(n)) for n in range(1, 7)))


def stricken(ship: Ship) -> Part:
    if (damage := ship.track("damage")) is None:
        return Part()
    rule, below = figures_of("Stricken"), own("damage") - damage.boxes
    rolled = entered("roll") + below
    fate = total(rolled >= least for least, _, _ in FATES)
    outcome = text(
        entered("roll"), " + ", below, " below zero: ", nth(fate, map(str.lower, STATES))
    )
    dice = min(damage.boxes / 2, rule["most_dice"])
    blast = text(
        f'{dice:g} AD against everything within {rule["reach"]}"',
        when(FATE.equals(EXPLODING), ", after the next movement phase"),
    )
    return Part(
        counters=(
            Counter(
                "fate",
                "Fate",
                "choice",
                len(FATES),
                choices=("Not rolled", *STATES[1:]),
                shown=STRICKEN,
                folded=True,
            ),
        ),
        states=(State(nth(FATE, STATES), STRICKEN, "error"),),
        remarks=(Remark("Blast", when(STRICKEN & (FATE >= EXPLODING), blast)),),
        actions=(
            Action(
                "stricken",
                "Enter its fate",
                (Effect("fate", "set", fate),),
                says=text("stricken, ", outcome),
                inputs=(D6,),
                shown=STRICKEN & ~FATE,
                hint=outcome,
                place="open",
            ),
            Action(
                "explode",
                "It explodes",
                (Effect("fate", "set", EXPLODED),),
                says="exploded",
                shown=STRICKEN & FATE.equals(EXPLODING),
            ),
        ),
    )
