"""Taking criticals, and the sums of their effects that other parts read."""

from collections.abc import Callable, Sequence
from functools import cache

from rules.engine.table.formulas import (
    Formula,
    entered,
    greatest,
    joined,
    nth,
    of,
    own,
    text,
    total,
    when,
)
from rules.engine.table.layout import Action, Counter, Effect, Input, Option, Remark
from rules.engine.table.units import Part
from rules.games.acta.table.boarding import troops_lost
from rules.games.acta.table.critical_table import CREW, CRITICALS, Critical
from rules.games.acta.table.hull import TAKES_HITS
from rules.games.acta.table.rolled_losses import rolled_losses
from rules.games.acta.table.ship import FLEET, STRICKEN, hidden

CHOSEN, TIMES = entered("critical"), entered("times")
MULTIPLIERS = (
    *(Option(n, name) for n, name in enumerate(("Normal", "Double", "Triple", "Quad"), 1)),
    Option(0, "None: I enter the losses"),
)


def fresh(critical: Critical) -> str:
    """The key of the counter for those that were taken in this turn."""
    return f"new.{critical.key}"


def summed(
    effect: Callable[[Critical], int], count: Callable[[Critical], str] | None = None
) -> Formula:
    counts = ((own(count(c) if count else c.key), effect(c)) for c in CRITICALS if effect(c))
    return total(held if each == 1 else held * each for held, each in counts)


def named(effect: Callable[[Critical], int]) -> Formula:
    return joined(", ", (when(own(c.key), c.name) for c in CRITICALS if effect(c)))


@cache
def shared_texts() -> Part:
    """On the fleet's panel, so that each ship need not repeat them."""
    effects = {str(n): f" ({c.effect})" if c.effect else "" for n, c in enumerate(CRITICALS)}
    return Part(values={f"effect.{n}": effect for n, effect in effects.items()})


@cache
def criticals(*, first_one: bool) -> Part:
    """The First Ones ignore crew criticals, and shed all others at the end of the next turn."""
    taken = [c for c in CRITICALS if not (first_one and c.system == CREW)]
    return Part(
        counters=(
            *(Counter(c.key, c.name, "hidden", lasting=not first_one) for c in taken),
            *(hidden(fresh(c), "This turn", each_turn=True) for c in taken),
            hidden("to-roll", "Critical to roll for"),
            hidden("to-multiply", "Its multiplier"),
        ),
        values={
            "speed-lost": greatest(*(when(own(c.key), c.speed, 0) for c in taken if c.speed)),
            "dice-lost": summed(lambda c: c.dice),
            "engines-out": summed(lambda c: c.adrift),
        },
        remarks=(Remark("Criticals", when(STRICKEN, "", joined("; ", map(_listed, taken)))),),
        actions=(_take(taken, first_one), rolled_losses(first_one=first_one)),
        on_advance=tuple(Effect(c.key, "set", own(fresh(c))) for c in taken if first_one),
    )


def _effect(critical: Critical) -> Formula:
    return of(FLEET, f"effect.{CRITICALS.index(critical)}")


def _listed(critical: Critical) -> Formula:
    count = own(critical.key)
    return when(count, text(critical.name, when(count > 1, text(" ×", count)), _effect(critical)))


def _take(taken: Sequence[Critical], first_one: bool) -> Action:
    damage = nth(CHOSEN, (0 if c.rolled else c.damage for c in CRITICALS)) * TIMES
    crew = nth(CHOSEN, (0 if c.rolled else c.crew for c in CRITICALS)) * TIMES
    rolled = total(CHOSEN.equals(n) for n, c in enumerate(CRITICALS) if c.rolled) & TIMES
    counts = (
        Effect(key, "add", 1, CHOSEN.equals(CRITICALS.index(c)))
        for c in taken
        for key in (c.key, fresh(c))
    )
    crewed = (
        Effect("crew", "add", crew, crew),
        *troops_lost(nth(CHOSEN, (c.troops for c in CRITICALS))),
    )
    losses = text(damage, " damage", *(() if first_one else (" and ", crew, " crew")))
    options = (Option(CRITICALS.index(c), f"{c.roll} {c.name}", c.system) for c in taken)
    return Action(
        "critical",
        "Critical",
        (
            *counts,
            Effect("damage", "add", damage, damage),
            *(() if first_one else crewed),
            Effect("to-roll", "set", CHOSEN, rolled),
            Effect("to-multiply", "set", TIMES, rolled),
        ),
        says=text(
            nth(CHOSEN, (c.name for c in CRITICALS)), when(rolled | ~TIMES, "", text(", ", losses))
        ),
        inputs=(
            Input("critical", "System d6, then result d6", options=tuple(options)),
            Input("times", "Weapon's damage", default=1, options=MULTIPLIERS),
        ),
        shown=TAKES_HITS & ~own("to-roll"),
        hint=text(
            when(rolled, "Its losses are rolled next", text("Adds ", losses)),
            nth(CHOSEN, map(_effect, CRITICALS)),
            ". The hit's own losses go under Hit.",
            " Crew criticals are ignored." * first_one,
        ),
    )
