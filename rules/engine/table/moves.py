"""The log of a battle. Phones that have the same moves have the same board, however they came."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

#: Each advance starts a new block of the clock. So a mark that was made offline in one turn comes
#: before the end of that turn, however late it arrives.
BLOCK = 100_000


@dataclass(frozen=True)
class Change:
    unit: str
    counter: str
    how: Literal["set", "add"]
    value: int


@dataclass(frozen=True)
class Move:
    """It changes one side's counters, or advances the battle, or undoes another move."""

    #: Minted by its sender.
    id: str
    #: Later than that of every move that its sender had seen.
    clock: int
    side: int = 0
    changes: tuple[Change, ...] = ()
    #: The stage to go on to, counting each phase of each turn from 0. Two phones that both go on
    #: from one stage name the same next one. Any `changes` follow the advance.
    stage: int | None = None
    #: The id of a move. Undoing an undo brings its move back.
    undoes: str = ""


def next_clock(moves: Iterable[Move], *, advances: bool = False) -> int:
    latest = max((move.clock for move in moves), default=0)
    return (latest // BLOCK + 1) * BLOCK if advances else latest + 1


def in_order(moves: Iterable[Move]) -> list[Move]:
    return sorted(moves, key=lambda move: (move.clock, move.id))


def standing(moves: Iterable[Move]) -> list[Move]:
    """In order, those that are not undone. Undoing an advance undoes all that named its stage."""
    found: list[Move] = []
    ordered = in_order(moves)
    by_id = {move.id: move for move in ordered}
    undone, stages = set[str](), set[int]()
    for move in reversed(ordered):
        if move.id in undone or move.stage in stages:
            continue
        found.append(move)
        if target := by_id.get(move.undoes):
            undone.add(target.id)
            if target.stage is not None:
                stages.add(target.stage)
    return found[::-1]
