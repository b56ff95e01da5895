"""Changes that several games make to the units that their cards give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.engine.table.formulas import Formula, Operand, of, own, text, when
from rules.engine.table.layout import (
    OUT,
    Action,
    Cell,
    Counter,
    Effect,
    Layout,
    Remark,
    State,
    Unit,
)
from rules.engine.table.tracks import POINTS

REMOVED = "removed"


@dataclass(frozen=True)
class Part:
    """What one rule adds to a unit."""

    counters: tuple[Counter, ...] = ()
    values: Mapping[str, Operand] = field(default_factory=dict)
    states: tuple[State, ...] = ()
    remarks: tuple[Remark, ...] = ()
    actions: tuple[Action, ...] = ()
    cells: tuple[Cell, ...] = ()
    on_advance: tuple[Effect, ...] = ()


def extended(unit: Unit, *parts: Part) -> Unit:
    for part in parts:
        unit = replace(
            unit,
            counters=unit.counters + part.counters,
            values={**unit.values, **part.values},
            states=unit.states + part.states,
            remarks=unit.remarks + part.remarks,
            actions=unit.actions + part.actions,
            cells=unit.cells + part.cells,
            on_advance=unit.on_advance + part.on_advance,
        )
    return unit


def number_of(number: Formula, one: str, many: str = "") -> Formula:
    """Such as “1 prize” and “2 prizes”."""
    return text(number, when(number.equals(1), f" {one}", f" {many or one + 's'}"))


def lasting_only(unit: Unit, *keys: str) -> Unit:
    """A campaign carries these counters over, and no others."""
    return replace(unit, counters=tuple(replace(c, lasting=c.key in keys) for c in unit.counters))


def removable(unit: Unit, label: str, *, folded: bool = False) -> Unit:
    """With a switch that takes it out, for where the data does not say what does."""
    switch = Counter(REMOVED, label, "switch", 1, folded=folded)
    values = {OUT: own(REMOVED) | unit.values[OUT]}
    return extended(unit, Part((switch,), values, (State(label, own(OUT), "error"),)))


def by_heading(units: Iterable[Unit]) -> list[Unit]:
    """Those of one heading together. Headings come in the order of their first units."""
    groups: dict[str, list[Unit]] = {}
    for unit in units:
        groups.setdefault(unit.card.group if unit.card else "", []).append(unit)
    return [unit for group in groups.values() for unit in group]


def side(units: Iterable[Unit], figures: Iterable[Remark], phases: tuple[str, ...] = ()) -> Layout:
    """For a game whose victory points the players work out themselves."""
    return Layout((*units, POINTS), phases, tuple(figures), of(POINTS.key, "points"))
