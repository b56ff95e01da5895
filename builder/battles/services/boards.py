"""From a battle's rows to the engine's layouts and board."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache

from builder.battles.models import Battle, Move, Side
from builder.lists.evaluation import EvaluatedList
from rules.engine import listfile
from rules.engine.table.board import Board
from rules.engine.table.layout import Layout
from rules.engine.table.moves import Change
from rules.engine.table.tracks import layout_of
from rules.models import RuleSet


def list_of(side: Side) -> EvaluatedList | None:
    return EvaluatedList(listfile.restore(side.document), side.ruleset) if side.document else None


def layout_for(side: Side) -> Layout:
    if not side.document:
        return layout_of(())
    return _layout(side.ruleset, side.ruleset and side.ruleset.digest, json.dumps(side.document))


def board_from(sides: Sequence[Side], moves: Iterable[Move]) -> Board:
    starts = [[Change(**change) for change in side.start] for side in sides]
    return Board([layout_for(side) for side in sides], [move.played for move in moves], starts)


def board_of(battle: Battle) -> Board:
    return board_from(list(battle.sides.all()), battle.moves.all())


@lru_cache(maxsize=64)
def _layout(ruleset: RuleSet | None, digest: str | None, document: str) -> Layout:
    """Every move needs both layouts. `digest` is only a part of the cache's key."""
    return EvaluatedList(listfile.restore(json.loads(document)), ruleset).evaluation.layout()
