"""A list at the table. The data has figures but no rules of play, so this only keeps count."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.battlescribe import tracks
from rules.battlescribe.nodes import Node
from rules.battlescribe.tracks import Row
from rules.engine.sheet import Card
from rules.engine.table.formulas import (
    Formula,
    Operand,
    all_of,
    any_of,
    entered,
    nth,
    own,
    text,
    total,
)
from rules.engine.table.layout import OUT, Action, Effect, Input, Layout, Option, Remark, Unit
from rules.engine.table.tracks import in_action, unit_of
from rules.engine.table.units import Part, by_heading, extended, lasting_only, removable, side

#: From this many models, a card shows only those that are hurt, and the next of each kind.
SQUAD = 4


def layout(cards: Iterable[Card], nodes: Mapping[str, Node]) -> Layout:
    """`nodes` is by selection. A card that has none has no figures to track."""
    cards = tuple(cards)
    rows = {key: tracks.rows(nodes[key]) for key in {c.selection for c in cards} if key in nodes}
    tracked = any(rows.values())
    units = by_heading(
        removable(_unit(card, rows.get(card.selection, {})), "Destroyed", folded=tracked)
        for card in cards
    )
    # Some cards are only rules, such as a detachment's. They have nothing to lose.
    fighting = [unit for unit in units if unit.card and unit.card.tracks] or units
    return side(units, (in_action(fighting),))


def _unit(card: Card, rows: Mapping[str, Row]) -> Unit:
    damage = {key: row for key, row in rows.items() if row.figure.role != "shields"}
    unit = replace(lasting_only(unit_of(card), *damage), gauge=tuple(damage))
    gone = all_of(_dead(key, row) for key, row in damage.items()) if damage else False
    unit = extended(unit, Part(values={OUT: gone}), _models_left(damage))
    squads: dict[Row, list[str]] = {}
    for key, row in damage.items():
        if row.figure.role == "wounds" and row.figure.boxes > 1:
            squads.setdefault(row, []).append(key)
    if any(len(keys) > 1 for keys in squads.values()) and sum(map(len, squads.values())) >= SQUAD:
        unit = _in_squads(unit, squads)
    return unit


def _dead(key: str, row: Row) -> Formula:
    return own(key) >= row.boxes


def _models_left(damage: Mapping[str, Row]) -> Part:
    size = sum(row.boxes if row.figure.boxes == 1 else 1 for row in damage.values())
    lost = total(own(k) if row.figure.boxes == 1 else _dead(k, row) for k, row in damage.items())
    return Part(remarks=(Remark("Models left", text(size - lost, " of ", size)),) * (size > 1))


def _in_squads(unit: Unit, squads: Mapping[Row, list[str]]) -> Unit:
    """When a model falls, the next takes its place on the card."""
    shown: dict[str, Formula] = {}
    values: dict[str, Operand] = {}
    for row, keys in squads.items():
        is_next: Operand = True
        for key in keys:
            shown[key] = ~_dead(key, row) & (own(key) | is_next)
            values[f"{key}-passed"] = _dead(key, row) & is_next
            is_next = own(f"{key}-passed")
    counters = tuple(replace(c, shown=shown.get(c.key, c.shown)) for c in unit.counters)
    actions = tuple(_squad_actions(replace(unit, counters=counters), list(shown)))
    return extended(replace(unit, counters=counters), Part(values=values, actions=actions))


def _squad_actions(unit: Unit, keys: list[str]) -> Iterator[Action]:
    """For the models that the card leaves out."""
    counters, model = [unit.counter[key] for key in keys], entered("model")
    unhurt = [~own(c.key) & ~all_of((c.shown,)) for c in counters]
    dead = [own(c.key) >= c.boxes for c in counters]
    for key, label, step, offered in (
        ("wound", "Wound another model", 1, unhurt),
        ("return", "Bring a model back", -1, dead),
    ):
        options = (Option(at, c.label, shown=offered[at]) for at, c in enumerate(counters))
        yield Action(
            key,
            label,
            tuple(Effect(c.key, "add", step, model.equals(at)) for at, c in enumerate(counters)),
            text(nth(model, (c.label for c in counters)), " \u22121" if step > 0 else " +1"),
            (Input("model", "Model", options=tuple(options)),),
            shown=any_of(offered),
            hint="It comes back with 1 left." if step < 0 else "",
            place="folded",
        )
