"""From a battle's rows to the engine's layouts and board."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache

from builder.battles.models import Battle, Move, Side
from builder.lists.evaluation import EvaluatedList
from rules.engine import listfile
from rules.engine.table.board import Board
from rules.engine.table.formulas import Data
from rules.engine.table.layout import Layout
from rules.engine.table.moves import Change
from rules.engine.table.packing import packed
from rules.engine.table.tracks import layout_of
from rules.models import RuleSet


def list_of(side: Side) -> EvaluatedList | None:
    return EvaluatedList(listfile.restore(side.document), side.ruleset) if side.document else None


def layout_for(side: Side) -> Layout:
    return _layout(*_key(side))


def packed_layout(side: Side) -> Data:
    """For the page's script."""
    return _packed(*_key(side))


def board_from(sides: Sequence[Side], moves: Iterable[Move]) -> Board:
    starts = [[Change(**change) for change in side.start] for side in sides]
    return Board([layout_for(side) for side in sides], [move.played for move in moves], starts)


def board_of(battle: Battle) -> Board:
    return board_from(list(battle.sides.all()), battle.moves.all())


def _key(side: Side) -> tuple[RuleSet | None, str, str]:
    return side.ruleset, side.ruleset.digest if side.ruleset else "", json.dumps(side.document)


@lru_cache(maxsize=64)
def _layout(ruleset: RuleSet | None, digest: str, document: str) -> Layout:
    """Every move needs both layouts. `digest` is only a part of the cache's key."""
    evaluated = list_of(Side(ruleset=ruleset, document=json.loads(document)))
    return evaluated.evaluation.layout() if evaluated else layout_of(())


@lru_cache(maxsize=64)
def _packed(ruleset: RuleSet | None, digest: str, document: str) -> Data:
    return packed(_layout(ruleset, digest, document))
