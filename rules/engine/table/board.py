"""The board that a log of moves gives. `static/js/board.js` is its twin. Neither knows a game."""

from collections.abc import Iterable, Mapping, Sequence

from rules.engine.limits import Refused
from rules.engine.sheet import Card
from rules.engine.table.formulas import Operand, Value, as_text, data_of, work_out
from rules.engine.table.layout import OUT, Action, Effect, Layout, Unit
from rules.engine.table.moves import Change, Move, standing

Inputs = Mapping[str, int]


class SideBoard:
    """One side's counters, and all that its layout derives from them."""

    def __init__(self, layout: Layout, phases: int = 1) -> None:
        self.layout, self.phases, self.stage = layout, max(phases, 1), 0
        #: By unit and counter. One that is absent is 0.
        self.marks: dict[tuple[str, str], int] = {}
        #: What the marks that it brought to the battle concede. By our ruling, nobody scores that.
        self.conceded_before = 0.0
        self._values: dict[tuple[str, str], Value] = {}

    @property
    def turn(self) -> int:
        return self.stage // self.phases + 1

    @property
    def conceded(self) -> float:
        return max(float(self.work_out(self.layout.conceded)) - self.conceded_before, 0.0)

    def start_with(self, changes: Iterable[Change]) -> None:
        unhurt = self.conceded
        self.apply(changes)
        self.conceded_before = self.conceded - unhurt

    def value(self, unit: str, name: str) -> Value:
        """A counter or a named value."""
        found = self.layout.unit.get(unit)
        if found is None or name not in found.values:
            return self.marks.get((unit, name), 0)
        if (unit, name) not in self._values:
            self._values[unit, name] = self.work_out(found.values[name], unit)
        return self._values[unit, name]

    def work_out(self, formula: Operand, unit: str = "", inputs: Inputs | None = None) -> Value:
        def read(operator: str, arguments: Sequence[str]) -> Value:
            match operator:
                case "own":
                    return self.value(unit, arguments[0])
                case "of":
                    return self.value(*arguments)
                case "entered":
                    return (inputs or {}).get(arguments[0], 0)
            return {"turn": self.turn, "phase": self.stage % self.phases}[operator]

        return work_out(data_of(formula), read)

    def text(self, formula: Operand, unit: str = "", inputs: Inputs | None = None) -> str:
        return as_text(self.work_out(formula, unit, inputs))

    def in_action(self) -> list[Unit]:
        shown = (unit for unit in self.layout.units if self.work_out(unit.shown, unit.key))
        return [unit for unit in shown if unit.card and not self.value(unit.key, OUT)]

    def cards_in_action(self) -> list[Card]:
        return [unit.card for unit in self.in_action() if unit.card]

    def marked(self, card: Card, counter: str) -> int:
        return self.marks.get((card.key, counter), 0)

    def resolve(self, unit: Unit, action: Action, given: Inputs) -> tuple[tuple[Change, ...], str]:
        """What an action would set and add now, and its line for the log. Changes nothing."""
        if not self.work_out(action.shown, unit.key):
            raise Refused(f"{unit.label} cannot do that now.")
        inputs = {one.key: given.get(one.key, one.default) for one in action.inputs}
        for one in action.inputs:
            offered = [o.value for o in one.options if self.work_out(o.shown, unit.key)]
            if one.options and inputs[one.key] not in offered:
                raise Refused(f"{one.label}: that is not one of the choices now.")
            if not one.options and not one.least <= inputs[one.key] <= one.most:
                raise Refused(f"{one.label} must be from {one.least} to {one.most}.")
        if obstacle := self.text(action.obstacle, unit.key, inputs):
            raise Refused(obstacle)
        return self.changes(unit, action.effects, inputs), self.text(action.says, unit.key, inputs)

    def apply(self, changes: Iterable[Change]) -> None:
        """A change to a unit or a counter that the layout lacks does nothing."""
        for change in changes:
            unit = self.layout.unit.get(change.unit)
            if unit and (counter := unit.counter.get(change.counter)):
                key = (change.unit, change.counter)
                value = change.value + (self.marks.get(key, 0) if change.how == "add" else 0)
                self.marks[key] = min(max(value, counter.least), counter.most)
        self._values.clear()

    def advance(self) -> None:
        units = self.layout.units
        self.apply([change for unit in units for change in self.changes(unit, unit.on_advance)])
        self.stage += 1
        if self.stage % self.phases == 0:
            each_turn = ((u.key, c.key) for u in units for c in u.counters if c.each_turn)
            self.marks |= dict.fromkeys(each_turn, 0)
        self._values.clear()

    def changes(
        self, unit: Unit, effects: Iterable[Effect], inputs: Inputs | None = None
    ) -> tuple[Change, ...]:
        return tuple(
            Change(
                effect.unit or unit.key,
                effect.counter,
                effect.how,
                int(self.work_out(effect.value, unit.key, inputs)),
            )
            for effect in effects
            if self.work_out(effect.when, unit.key, inputs)
        )


class Board:
    """`starts` holds, for each side, the marks that its units bring to the battle."""

    def __init__(
        self,
        layouts: Sequence[Layout],
        moves: Iterable[Move] = (),
        starts: Sequence[Iterable[Change]] = (),
    ) -> None:
        self.phases = next((layout.phases for layout in layouts if layout.phases), ())
        self.sides = [SideBoard(layout, len(self.phases)) for layout in layouts]
        self.stage = 0
        for side, changes in zip(self.sides, starts, strict=False):
            side.start_with(changes)
        for move in standing(moves):
            # An advance from a stage that was undone, or that is already past, does nothing.
            if move.stage is not None:
                if move.stage != self.stage + 1:
                    continue
                self.stage += 1
                for side in self.sides:
                    side.advance()
            if move.changes and move.side < len(self.sides):
                self.sides[move.side].apply(move.changes)

    @property
    def turn(self) -> int:
        return self.sides[0].turn

    @property
    def phase(self) -> str:
        return self.phases[self.stage % len(self.phases)] if self.phases else ""

    def score(self, side: int) -> float:
        own = self.sides[side]
        conceded = sum(other.conceded for other in self.sides if other is not own)
        return float(own.work_out(own.layout.scored)) + conceded
