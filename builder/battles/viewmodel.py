"""A board as its templates need it. `static/js/table-paint.js` keeps the same elements fresh."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from builder.battles.models import Side
from rules.engine.profile import Table
from rules.engine.table.board import Board, SideBoard
from rules.engine.table.formulas import as_text
from rules.engine.table.layout import OUT, Action, Counter, Unit


@dataclass(frozen=True)
class CounterView:
    #: Its place in the unit's counters, by which the script finds it.
    index: int
    counter: Counter
    value: int
    #: The start of what its buttons send.
    query: str

    @property
    def left(self) -> int:
        return max(self.counter.boxes - self.value, 0)

    @property
    def low(self) -> bool:
        return self.counter.threshold is not None and self.left <= self.counter.threshold


@dataclass(frozen=True)
class ActionView:
    index: int
    action: Action
    query: str


@dataclass(frozen=True)
class Figure:
    """A printed figure, and the index and text of the cell that may change it."""

    printed: str
    cell: int | None = None
    now: str = ""


@dataclass(frozen=True)
class Controls:
    counters: list[CounterView]
    actions: list[ActionView]

    def __bool__(self) -> bool:
        return bool(self.counters or self.actions)


@dataclass(frozen=True)
class UnitView:
    board: SideBoard
    side: int
    index: int
    unit: Unit

    @property
    def id(self) -> str:
        return f"u-{self.side}-{self.index}"

    @property
    def number(self) -> int:
        """From 1, to tell ships of one class apart at a glance. 0 for a panel."""
        return sum(bool(one.card) for one in self.board.layout.units[: self.index + 1]) * bool(
            self.unit.card
        )

    @property
    def group(self) -> str:
        return self.unit.card.group if self.unit.card else ""

    @property
    def out(self) -> bool:
        return bool(self.board.value(self.unit.key, OUT))

    @cached_property
    def counters(self) -> list[CounterView]:
        return [
            CounterView(
                index,
                counter,
                self.board.marks.get((self.unit.key, counter.key), 0),
                self._query(op="change", counter=counter.key),
            )
            for index, counter in enumerate(self.unit.counters)
            if counter.style != "hidden"
        ]

    @cached_property
    def gauged(self) -> list[CounterView]:
        """The tracks that stand for the unit in the row of ships."""
        tracks = [one for one in self.counters if one.counter.style == "track"]
        return [one for one in tracks if one.counter.key in self.unit.gauge] or tracks[:1]

    @property
    def gauge(self) -> CounterView:
        """Those tracks as one."""
        first, *others = self.gauged
        if not others:
            return first
        boxes = sum(one.counter.boxes for one in self.gauged)
        marked = boxes - sum(one.left for one in self.gauged)
        return replace(
            first, counter=replace(first.counter, boxes=boxes, threshold=None), value=marked
        )

    @property
    def in_view(self) -> Controls:
        return self._controls(folded=False)

    @property
    def folded(self) -> Controls:
        return self._controls(folded=True)

    @property
    def stats(self) -> Iterator[tuple[str, Figure]]:
        for row, (label, value) in enumerate(
            self.unit.card.profile.stats if self.unit.card else ()
        ):
            yield label, self._figure(value, None, row, 0)

    @property
    def tables(self) -> Iterator[tuple[Table, list[list[Figure]]]]:
        for number, table in enumerate(self.unit.card.profile.tables if self.unit.card else ()):
            rows = [
                [self._figure(value, number, row, column) for column, value in enumerate(values)]
                for row, values in enumerate(table.rows)
            ]
            yield table, rows

    def _controls(self, *, folded: bool) -> Controls:
        actions = [
            ActionView(index, action, self._query(op="act", action=action.key))
            for index, action in enumerate(self.unit.actions)
            if (action.place == "folded") == folded
        ]
        return Controls([one for one in self.counters if one.counter.folded == folded], actions)

    def _figure(self, printed: str, table: int | None, row: int, column: int) -> Figure:
        for index, cell in enumerate(self.unit.cells):
            if (cell.table, cell.row) == (table, row) and (table is None or cell.column == column):
                return Figure(printed, index, self.board.text(cell.text, self.unit.key))
        return Figure(printed)

    def _query(self, **fields: str) -> str:
        return urlencode({**fields, "side": self.side, "unit": self.unit.key})


@dataclass(frozen=True)
class SideView:
    side: Side
    board: SideBoard
    score: str
    units: list[UnitView]
    #: The reader may make its moves.
    editable: bool
    #: The reader holds it, or nobody does. Only then are its notes shown.
    run: bool


def side_views(
    sides: Sequence[Side], board: Board, editable: Sequence[bool], run: Sequence[bool]
) -> list[SideView]:
    return [
        SideView(
            sides[number],
            own,
            as_text(board.score(number)),
            [UnitView(own, number, index, unit) for index, unit in enumerate(own.layout.units)],
            editable[number],
            run[number],
        )
        for number, own in enumerate(board.sides)
    ]
