"""A released battle's whole states become moves that give the same board at every point."""

import random
from importlib import import_module
from types import SimpleNamespace

from rules.engine.table.board import Board
from rules.engine.table.moves import Change, Move
from tests.support.lists import evaluate, fleet

migration = import_module("builder.battles.migrations.0006_moves_from_states")
TRACKS = {"flag.1:damage": 70, "flag.1:crew": 85, "flag.1:fired": 1, "flag.1:withdrawn": 1}


def released_log(chance, length, idle_taps_stand):
    """As released table mode wrote it. Gives the rows, and the state that it showed."""
    rows = []

    def latest():
        return next((row for row in reversed(rows) if row.standing), None)

    for pk in range(length):
        last, roll = latest(), chance.random()
        before = last.state if last else {}
        if roll < 0.25 and last:
            last.standing = False
            state, summary, standing = {}, f"Undid: {last.summary}", False
        else:
            if roll < 0.4:
                key, value = "turns", before.get("turns", 0) + 1
            else:
                key = chance.choice(list(TRACKS))
                value = min(max(before.get(key, 0) + chance.choice((-1, 1, 40)), 0), TRACKS[key])
            state = before | {key: value} | ({"flag.1:fired": 0} if key == "turns" else {})
            state, summary = {name: n for name, n in state.items() if n}, f"{key} {value}"
            standing = idle_taps_stand or state != before
        new = {"changes": [], "stage": None, "undoes": ""}
        rows.append(
            SimpleNamespace(pk=pk, key="", state=state, summary=summary, standing=standing, **new)
        )
    return rows, latest().state if latest() else {}


def test_any_released_history_gives_the_board_that_it_showed():
    layout = evaluate(
        fleet("narn", {"id": "flag", "entry": "narn/gquan"}, hyperspace=True)
    ).layout()
    undos = 0
    for seed in range(200):
        rows, state = released_log(random.Random(seed), seed % 30, idle_taps_stand=seed % 2 == 0)
        migration.convert(rows, "acta")
        moves = [
            Move(r.key, r.clock, 0, tuple(Change(**c) for c in r.changes), r.stage, r.undoes)
            for r in rows
        ]
        board = Board([layout], moves)
        marks = {key: board.sides[0].marks.get(tuple(key.split(":")), 0) for key in TRACKS}
        assert marks == {key: state.get(key, 0) for key in TRACKS}, seed
        assert board.turn == state.get("turns", 0) + 1, seed
        assert [bool(r.undoes) for r in rows] == [r.summary.startswith("Undid") for r in rows]
        undos += sum(bool(row.undoes) for row in rows)
    assert undos > 100
