"""static/js/board.js and formulas.js give what rules/engine/table gives."""

import json
import random
from contextlib import suppress
from dataclasses import asdict

import pytest
from django.conf import settings

from builder.lists.examples import examples
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.table.board import Board
from rules.engine.table.layout import as_data
from rules.engine.table.moves import Change, Move, next_clock
from rules.engine.table.packing import packed
from rules.engine.table.tracks import layout_of
from tests.support.lists import evaluate

pytestmark = pytest.mark.browser
MOVES = 60
#: The keys under which a layout's data has formulas.
FORMULAS = {"shown", "when", "text", "label", "says", "obstacle", "hint", "value"}

IN_THE_BROWSER = """(sent) => {
  const { layouts, moves, starts, formulas } = JSON.parse(sent);
  const board = new Board(layouts, moves.reverse());
  const scarred = new Board(layouts, moves, starts);
  const [side] = board.sides;
  return {
    stage: board.stage,
    clock: Moves.nextClock(moves, true),
    scores: [board.score(0), board.score(1), scarred.score(1)],
    texts: formulas.map(([unit, formula, inputs]) => side.text(formula, unit, inputs)),
    changes: side.layout.units.flatMap(({ key, actions = [] }) =>
      actions.flatMap((action) => side.changes(key, action.effects))),
  };
}"""


def given(chance, action):
    return {
        one.key: chance.choice(one.options).value
        if one.options
        else min(one.least + chance.randrange(12), one.most)
        for one in action.inputs
    }


def random_moves(chance, layouts):
    moves, board = [], Board(layouts)
    side, units = board.sides[0], chance.sample(layouts[0].units, min(len(layouts[0].units), 4))
    for number in range(MOVES):
        unit, roll, made = chance.choice(units), chance.random(), {}
        if roll < 0.15:
            made = {"stage": board.stage + chance.choice((0, 1, 1, 1)) or 1}
        elif roll < 0.22 and moves:
            made = {"undoes": chance.choice(moves).id}
        elif roll < 0.75 and unit.actions:
            for action in chance.sample(unit.actions, len(unit.actions)):
                with suppress(Refused):
                    made = {"changes": side.resolve(unit, action, given(chance, action))[0]}
                    break
        elif unit.counters:
            how, value = chance.choice(("set", "add")), chance.randint(-2, 9)
            made = {"changes": (Change(unit.key, chance.choice(unit.counters).key, how, value),)}
        moves.append(Move(f"m{number}", next_clock(moves, advances="stage" in made), **made))
        if made.keys() - {"changes"}:
            board = Board(layouts, moves)
            side = board.sides[0]
        side.apply(made.get("changes", ()))
    return moves


def formulas_in(data):
    for key, part in data.items() if isinstance(data, dict) else ():
        if key in FORMULAS:
            yield part
        elif key == "values":
            yield from part.values()
        elif isinstance(part, list):
            yield from (formula for item in part for formula in formulas_in(item))


def test_the_twins_agree_on_random_games_with_every_example(chromium):
    page = chromium.new_page()
    for name in ("formulas", "board"):
        page.add_script_tag(path=settings.ASSETS / "static" / "js" / f"{name}.js")
    assert len({game for game, _ in examples()}) >= 5
    for (game, slug), roster in examples().items():
        chance, layout = random.Random(slug), evaluate(listfile.dump(roster)).layout()
        layouts = [layout, layout_of(())]
        moves, data = random_moves(chance, layouts), as_data(layout)
        board = Board(layouts, moves)
        side = board.sides[0]
        formulas = [("", one["text"], {}) for one in data.get("figures", ())]
        for unit, part in zip(layout.units, data["units"], strict=True):
            inputs = {k: v for action in unit.actions for k, v in given(chance, action).items()}
            formulas += [
                (unit.key, one, inputs) for one in formulas_in(part) if isinstance(one, list)
            ]
            formulas += [(unit.key, ["own", one.key], {}) for one in unit.counters]
        start = [Change(u.key, c.key, "set", c.most) for u in layout.units[:2] for c in u.counters]
        sent = {"layouts": list(map(packed, layouts)), "formulas": formulas}
        sent["starts"] = [list(map(asdict, start))]
        found = page.evaluate(
            IN_THE_BROWSER, json.dumps({**sent, "moves": list(map(asdict, moves))})
        )
        assert found == {
            "stage": board.stage,
            "clock": next_clock(moves, advances=True),
            "scores": [board.score(0), board.score(1), Board(layouts, moves, [start]).score(1)],
            "texts": [side.text(formula, unit, inputs) for unit, formula, inputs in formulas],
            "changes": [
                asdict(change)
                for unit in layout.units
                for action in unit.actions
                for change in side.changes(unit, action.effects)
            ],
        }, (game, slug)
    page.close()
