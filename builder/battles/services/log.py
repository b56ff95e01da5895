"""A battle's moves, as data and as lines to read. `static/js/table-log.js` draws the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from builder.battles.models import Battle, Move, Side
from rules.engine.table.moves import standing


@dataclass(frozen=True)
class Line:
    move: Move
    turn: int
    who: str
    undone: bool


def lines(moves: Sequence[Move], sides: Sequence[Side], phases: int) -> list[Line]:
    """Oldest first. Of two advances to one stage, the second is left out."""
    stands = {move.id for move in standing(move.played for move in moves)}
    found, stage = [], 0
    for move in sorted(moves, key=lambda move: (move.clock, move.key)):
        if move.stage and move.key in stands:
            if move.stage != stage + 1:
                continue
            stage += 1
        who = "A former player" if move.by is None else str(sides[move.by])
        found.append(Line(move, stage // max(phases, 1) + 1, who, move.key not in stands))
    return found


def data_of(move: Move) -> dict[str, Any]:
    names = "clock", "side", "changes", "stage", "undoes", "by", "summary"
    at = move.made_at and move.made_at.isoformat(timespec="seconds")
    return {"id": move.key, **{name: getattr(move, name) for name in names}, "at": at}


def news(battle: Battle, after: int) -> dict[str, Any]:
    """For a phone that has the version `after`. One that is ahead, as after a restore, gets all."""
    whole = not 0 <= after <= battle.version
    moves = battle.moves.all() if whole else battle.moves.filter(version__gt=after)
    found = [data_of(move) for move in moves]
    return {"version": battle.version, "setup": battle.setup, "whole": whole, "moves": found}
