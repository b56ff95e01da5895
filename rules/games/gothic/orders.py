"""A ship's order, which lasts for a turn."""

from collections.abc import Iterator

from rules.engine.table.formulas import own, when
from rules.engine.table.layout import OUT, Action, Counter, Effect, Remark, State
from rules.engine.table.units import Part
from rules.games.gothic.phases import ORDERS, acts_in
from rules.games.gothic.ramming import AHEAD, BRACE, Ramming

#: Set while the ship is on the Launch Fighters order.
LAUNCH_ORDER = "order"


def orders(ramming: Ramming | None, ram: int, *, carrier: bool) -> Part:
    names = {"ahead": AHEAD, "brace": BRACE} if ramming else {}
    if carrier:
        names[LAUNCH_ORDER] = "Launch Fighters"
    return Part(
        counters=tuple(Counter(k, name, "hidden", 1, each_turn=True) for k, name in names.items()),
        states=tuple(
            State(f"{name} order", own(k) & ~own(OUT), "info") for k, name in names.items()
        ),
        remarks=tuple(_ram_remarks(ramming, ram)) if ramming else (),
        actions=tuple(_actions(names)),
    )


def _actions(names: dict[str, str]) -> Iterator[Action]:
    for key, name in names.items():
        yield Action(
            key,
            f"Order: {name}",
            tuple(Effect(other, "set", int(other == key)) for other in names),
            f"{name} order given",
            shown=acts_in(ORDERS),
        )
    # These come last, so that a second tap on an order does not cancel it.
    for key, name in names.items():
        yield Action(
            f"cancel-{key}",
            f"Cancel {name}",
            (Effect(key, "set", 0),),
            f"{name} order cancelled",
            shown=acts_in(ORDERS) & own(key),
        )


def _ram_remarks(rule: Ramming, ram: int) -> Iterator[Remark]:
    value = f"{ram + rule.all_ahead_full_bonus} as the rammer, or if struck in front"
    yield Remark("Ram value", when(own("ahead") & ~own(OUT), value))
    saved = f"{rule.damage_saved_by_bracing} less damage"
    yield Remark("If rammed", when(own("brace") & ~own(OUT), saved))
