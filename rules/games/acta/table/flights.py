"""A ship's own flights: aboard, launched and lost. Bought wings have cards of their own."""

from dataclasses import replace
from typing import NamedTuple

from rules.engine.sheet import Track
from rules.engine.table.formulas import (
    TURN,
    Formula,
    Operand,
    any_of,
    entered,
    greatest,
    nth,
    own,
    text,
    when,
)
from rules.engine.table.layout import Action, Counter, Effect, Input, Option, Remark, State
from rules.engine.table.tracks import counter_of
from rules.engine.table.units import Part
from rules.games.acta.swaps import Load
from rules.games.acta.table.figures import figures_of
from rules.games.acta.table.ship import ACTIVE, CRIPPLED, SKELETON, Ship, hidden
from rules.games.acta.table.special_actions import under

STEP, COUNT, HANDLED = entered("step"), entered("flights"), own("flights-handled")
DEPLOYING = "A Fleet Carrier may deploy up to half of its flights. For other ships, agree on it."


class Step(NamedTuple):
    """One thing that may happen to flights of one type."""

    label: str
    verb: str
    track: Track
    #: How many it can happen to now.
    most: Operand
    #: What each adds to those that are away from the ship, and to those that are lost.
    away: int
    lost: int = 0
    #: It counts towards the flights that the ship can handle in a turn.
    handled: bool = False
    hint: str = ""


def flights(ship: Ship) -> Part:
    keys = Load(ship.pick, ship.force).flights
    tracks = [track for track in ship.card.tracks if track.key in keys]
    if not tracks:
        return Part()
    values: dict[str, Operand] = {"flights-limit": _limit(ship)}
    remarks = []
    for track in tracks:
        # Those that are away include the lost, so that a loss marked by hand adds up too.
        lost, away = own(track.key), greatest(own(f"{track.key}.away"), own(track.key))
        values |= {f"{track.key}.aboard": track.boxes - away, f"{track.key}.flying": away - lost}
        where = text(_aboard(track), " aboard, ", _flying(track), " launched, ", lost, " lost")
        remarks.append(Remark(f"{track.label} flights", when(away, where)))
    return Part(
        counters=(
            *(
                replace(counter_of(track), label=f"{track.label} flights", folded=True)
                for track in tracks
            ),
            *(Counter(f"{track.key}.away", "Away", "hidden", track.boxes) for track in tracks),
            hidden("flights-handled", "Launched or recovered", each_turn=True),
        ),
        values=values,
        remarks=tuple(remarks),
        actions=(_action([step for track in tracks for step in _steps(ship, track)]),),
    )


def in_hangar(ship: Ship) -> Part:
    """For a ship that another carries."""
    if ship.pick.parent is None:
        return Part()
    return Part(
        counters=(Counter("launched", "Launched", "switch", 1, shown=ACTIVE),),
        values={"aboard": ~own("launched")},
        states=(State("In the hangar", ACTIVE & own("aboard"), "info"),),
    )


def _aboard(track: Track) -> Formula:
    return own(f"{track.key}.aboard")


def _flying(track: Track) -> Formula:
    return own(f"{track.key}.flying")


def _limit(ship: Ship) -> Formula:
    usual, more = (
        figures_of("Launching flights")["flights"],
        figures_of("Scramble! Scramble!")["flights"],
    )
    carrier, scramble = ship.entry.rating("Carrier") or usual, under("Scramble! Scramble!")
    return when(ship.keeps("Carrier"), carrier + scramble * more, when(scramble, more, usual))


def _steps(ship: Ship, track: Track) -> list[Step]:
    aboard, flying = ACTIVE * _aboard(track), _flying(track)
    steps = [
        Step("Launch", "launched", track, aboard, 1, handled=True),
        Step("Recover", "recovered", track, ACTIVE * flying, -1, handled=True),
        Step("Lose", "lost", track, flying, 0, 1),
        Step("Deploy", "deployed", track, TURN.equals(1) * aboard, 1, hint=DEPLOYING),
    ]
    if ship.rating("Fleet Carrier") is not None:
        able = ACTIVE & ~CRIPPLED & ~SKELETON & ship.keeps("Fleet Carrier")
        hint = "Roll as its Fleet Carrier trait says. It may launch again next turn."
        steps.append(Step("Save a lost", "saved", track, able * own(track.key), -1, -1, hint=hint))
    return steps


def _action(steps: list[Step]) -> Action:
    effects = []
    for number, step in enumerate(steps):
        key, chosen = step.track.key, STEP.equals(number)
        if step.away:
            behind = greatest(own(key) - own(f"{key}.away"), 0)
            effects.append(Effect(f"{key}.away", "add", COUNT * step.away + behind, chosen))
        if step.lost:
            effects.append(Effect(key, "add", COUNT * step.lost, chosen))
    handled = nth(STEP, (step.handled for step in steps))
    most, room = nth(STEP, (step.most for step in steps)), own("flights-limit") - HANDLED
    allowance = text("It can launch or recover ", greatest(room, 0), " more this turn.")
    options = (Option(n, f"{s.label} {s.track.label}", shown=s.most) for n, s in enumerate(steps))
    return Action(
        "flights",
        "Flights",
        (*effects, Effect("flights-handled", "add", COUNT, handled)),
        says=nth(STEP, (text(f"{s.verb} ", COUNT, f" × {s.track.label}") for s in steps)),
        inputs=(
            Input("step", "What happens", options=tuple(options)),
            Input("flights", "Flights", least=1, default=1),
        ),
        shown=any_of(step.most for step in steps),
        obstacle=when(
            most < COUNT,
            text("That can be ", most, " at most."),
            when(handled & (room < COUNT), allowance),
        ),
        hint=when(handled, allowance, nth(STEP, (step.hint for step in steps))),
    )
