"""An army at the table: figures lost, morale, reinforcements and support.

The rulebook's morale checks were not recovered. The players roll them, and mark what follows.
"""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.force import Force, Pick
from rules.engine.sheet import Card
from rules.engine.table.formulas import joined, nth, of, own, text, total, when
from rules.engine.table.layout import LOST, OUT, Counter, Effect, Layout, Remark, State, Unit
from rules.engine.table.tracks import in_action, unit_of
from rules.engine.table.units import Part, extended, lasting_only, number_of, side
from rules.games.tomorrows_war.profiles import UNITS

FIGURES, DESTROYED, USES = "figures", "lost", "uses"
DICE = ("d6", "d8", "d10", "d12")
FLIGHT = ("Not yet called", "Landing", "On the ground", "Lifting off", "Gone")
#: A shift that takes a die from one end of DICE to past the other.
MOST_SHIFT = len(DICE)


def layout(force: Force, cards: tuple[Card, ...]) -> Layout:
    units = [
        (_unit(card, force.pick[card.selection]), force.pick[card.selection]) for card in cards
    ]
    troops = [unit for unit, pick in units if pick.entry.kind in UNITS]
    return side((unit for unit, _ in units), _figures(troops))


def _unit(card: Card, pick: Pick) -> Unit:
    unit = lasting_only(unit_of(card), FIGURES)
    if pick.entry.kind == "transport":
        return extended(unit, _flight())
    if pick.entry.kind not in UNITS:
        # Spent salvos and strikes are there again in the next battle.
        return replace(unit, values={**unit.values, LOST: False})
    late = [_reinforcement()] if pick.options.get("reinforcement") else []
    return extended(unit, *late, _morale(str(pick.options.get("morale") or "")))


def _morale(die: str) -> Part:
    """Strikes pin a unit and shift its die for one turn. The players mark any other shift."""
    shift, fighting = own("shift") + own("lasting-shift"), ~own(OUT)
    if die in DICE:
        now = nth(shift + DICE.index(die) + 1, (f"below {DICE[0]}", *DICE, f"above {DICE[-1]}"))
        morale = text(now, f", from {die}")
    else:
        size = number_of(when(shift < 0, 0 - shift, shift), "die", "dice")
        morale = joined(" ", (size, when(shift < 0, "down", "up")))
    shifts = Counter("shift", "Morale shift this turn", "count", MOST_SHIFT, -MOST_SHIFT)
    return Part(
        counters=(
            Counter("pinned", "Pinned", "switch", 1, shown=fighting, each_turn=True),
            replace(shifts, shown=fighting, each_turn=True),
            replace(shifts, key="lasting-shift", label="Morale shift for the battle", folded=True),
        ),
        states=(State("Pinned", own("pinned") & fighting),),
        remarks=(Remark("Morale now", when(shift & fighting, morale)),),
    )


def _reinforcement() -> Part:
    return Part(
        counters=(Counter("arrived", "Arrived", "switch", 1),),
        states=(State("Yet to arrive", ~own("arrived") & ~own(OUT), "info"),),
    )


def _flight() -> Part:
    """Once it is called, it goes through its three turns by itself."""
    stage, last = own("flight"), len(FLIGHT) - 1
    return Part(
        counters=(Counter("flight", "Dropship", "choice", last, choices=FLIGHT),),
        values={LOST: own(DESTROYED) > 0, OUT: own(LOST) | stage.equals(last)},
        on_advance=(Effect("flight", "add", 1, stage & ~own(OUT)),),
    )


def _figures(troops: list[Unit]) -> Iterator[Remark]:
    yield in_action(troops)
    on_foot = [unit for unit in troops if FIGURES in unit.counter]
    lost = total(of(unit.key, FIGURES) for unit in on_foot)
    yield Remark("Figures lost", text(lost, " of ", sum(u.counter[FIGURES].boxes for u in on_foot)))
    if vehicles := [unit for unit in troops if DESTROYED in unit.counter]:
        lost = total(of(unit.key, DESTROYED) for unit in vehicles)
        yield Remark("Vehicles lost", text(lost, " of ", len(vehicles)))
    yield Remark("Pinned", total(of(unit.key, "pinned") & ~of(unit.key, OUT) for unit in troops))
