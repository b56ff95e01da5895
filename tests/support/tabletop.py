"""One list on the table, played through its layout as a page would."""

from rules.engine.table.board import Board
from rules.engine.table.layout import LOST, OUT
from rules.engine.table.moves import Change


class Tabletop:
    def __init__(self, evaluation):
        self.evaluation, self.layout = evaluation, evaluation.layout()
        self.board = Board([self.layout]).sides[0]
        self.units = [Seen(self.board, unit) for unit in self.layout.units if unit.card]

    def __getitem__(self, key):
        return Seen(self.board, self.layout.unit[key])

    def to(self, turn, phase=None):
        phases = self.layout.phases
        stage = (turn - 1) * max(len(phases), 1) + (phases.index(phase) if phase else 0)
        assert stage >= self.board.stage
        while self.board.stage < stage:
            self.board.advance()
        return self

    @property
    def figures(self):
        return {one.label: self.board.text(one.text) for one in self.layout.figures}


class Seen:
    """A unit as the board shows it now."""

    def __init__(self, board, unit):
        self.board, self.unit, self.key = board, unit, unit.key

    def __getitem__(self, name):
        return self.board.value(self.key, name)

    def mark(self, counter, step=1):
        assert counter in self.unit.counter
        self.board.apply([Change(self.key, counter, "add", step)])
        return self

    def act(self, *keys, **given):
        for key in keys:
            action = {one.key: one for one in self.unit.actions}[key]
            changes, said = self.board.resolve(self.unit, action, given)
            self.board.apply(changes)
        return said

    def _holds(self, formula):
        return bool(self.board.work_out(formula, self.key))

    @property
    def shown(self):
        return self._holds(self.unit.shown)

    @property
    def fate(self):
        return "lost" if self[LOST] else "out" if self[OUT] else ""

    @property
    def counters(self):
        shown = (c for c in self.unit.counters if c.style != "hidden" and self._holds(c.shown))
        return [counter.label for counter in shown if not counter.folded]

    @property
    def lasting(self):
        return [counter.key for counter in self.unit.counters if counter.lasting]

    @property
    def states(self):
        return [self.board.text(s.label, self.key) for s in self.unit.states if self._holds(s.when)]

    @property
    def lines(self):
        texts = ((one.label, self.board.text(one.text, self.key)) for one in self.unit.remarks)
        return [(label, text) for label, text in texts if text]

    @property
    def remarks(self):
        return dict(self.lines)

    @property
    def actions(self):
        shown = (action for action in self.unit.actions if self._holds(action.shown))
        return {action.key: self.board.text(action.label, self.key) for action in shown}
