"""Games that release 0.1 played show the same once they are migrated.

`battles.json` holds random taps, made by that release's code, and what it showed along the way. A
tap is the numbers of the state that it changed, or an undo.
"""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest

from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.system import System
from rules.engine import listfile
from rules.engine.table.board import Board
from rules.engine.table.moves import Change, Move
from tests.support.lists import bundled
from tests.support.server import ROOT
from tests.support.tabletop import Seen

GAMES = json.loads((ROOT / "tests/released/0.1/battles.json").read_text())
#: Of the victory points in A Call to Arms. Their total is compared.
SUBTOTALS = ("For ships", "For whole wings")
migration = import_module("builder.battles.migrations.0006_moves_from_states")


def rows_of(taps):
    """As the release stored them."""
    rows, standing = [], []
    for pk, tap in enumerate(taps):
        row = SimpleNamespace(pk=pk, key="", changes=[], stage=None, undoes="")
        if tap == "undo":
            undone = standing.pop()
            undone.standing = False
            row.state, row.summary, row.standing = {}, f"Undid: {undone.summary}", False
        else:
            state = (standing[-1].state if standing else {}) | tap
            row.state = {key: value for key, value in state.items() if value}
            row.summary, row.standing = f"Tap {pk}", True
            standing.append(row)
        rows.append(row)
    return rows


def migrated(game, layout, taps):
    migration.convert(rows := rows_of(taps), game)
    moves = (
        Move(r.key, r.clock, 0, tuple(Change(**c) for c in r.changes), r.stage, r.undoes)
        for r in rows
    )
    return Board([layout], moves)


def as_worded_now(label, text):
    if label.startswith("Swarm of"):
        return "Swarm", f"{text.lower()}, {label.removeprefix('Swarm ')}"
    return label, text.replace("a friend", "a locked-on friend")


@pytest.mark.parametrize("played", GAMES, ids=lambda played: played["list"]["game"])
def test_a_released_game_shows_what_it_showed(played):
    game, taps = played["list"]["game"], []
    if "data" in played:
        evaluator = BattleScribeEvaluator(System(played["data"]), game)
    else:
        evaluator = bundled(f"{game}-1")
    layout = evaluator.evaluate(listfile.restore(played["list"])).layout()
    for stretch in played["stretches"]:
        taps += stretch["taps"]
        board, shown = migrated(game, layout, taps), stretch["shown"]
        (side,) = board.sides
        figures = {one.label: side.text(one.text) for one in layout.figures}
        assert (board.turn, board.phase) == (shown["turn"], shown["phase"])
        assert {
            (k, v) for k, v in shown["figures"].items() if k not in SUBTOTALS
        } <= figures.items()
        for key, card in shown["cards"].items():
            assert_shows(Seen(side, layout.unit[key]), card)


def assert_shows(unit, card):
    """Today's card may say more than the release's did."""
    for key, left in card.get("left", {}).items():
        counter = unit.unit.counter[key]
        assert (counter.boxes or counter.most) - unit.board.marks.get((unit.key, key), 0) == left
    # In A Call to Arms, a ship with no damage left now waits for its roll on the damage table.
    waiting = {"Destroyed", "Adrift"} if "Stricken" in unit.states else set()
    assert set(card.get("states", ())) <= {*unit.states, *waiting}
    assert {as_worded_now(*remark) for remark in card.get("remarks", ())} <= set(unit.lines)
    assert set(card.get("actions", ())) <= set(unit.actions.values())
    if card.get("out"):
        assert unit.fate
