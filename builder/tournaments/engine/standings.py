"""The table of players, worked out from the results alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from builder.tournaments.engine import tie_breaks
from builder.tournaments.engine.records import Game, Record, records_of
from builder.tournaments.engine.scoring import Scoring
from builder.tournaments.engine.tie_breaks import Tie, TieBreak


@dataclass
class Standing:
    record: Record
    place: int = 1
    #: How it was set apart from a neighbour with the same points.
    tie: Tie | None = None
    #: For a player in the cut: the slots in the last round that they reached. 0 for its winner.
    reached: int | None = None


def standings(
    players: Iterable[int], games: Sequence[Game], scoring: Scoring, order: Sequence[TieBreak]
) -> list[Standing]:
    """Games of the cut earn no points. They put its players first, by how far each got."""
    records = records_of(players, [game for game in games if not game.slots], scoring)
    reached = _reached(games)
    rows = [Standing(record, reached=reached.get(player)) for player, record in records.items()]
    marks = tie_breaks.marks(list(records.values()), order)

    def key(row: Standing) -> tuple[bool, int, Decimal, list[tie_breaks.Mark]]:
        in_cut = row.reached is not None
        return in_cut, -(row.reached or 0), row.record.points, marks[row.record.player]

    rows.sort(key=key, reverse=True)
    for number, (above, row) in enumerate(pairwise(rows), 2):
        row.place = above.place if key(above) == key(row) else number
        if key(above)[:3] == key(row)[:3]:
            upper, lower = above.record.player, row.record.player
            above.tie = tie_breaks.between(upper, lower, marks, order)
            row.tie = tie_breaks.between(lower, upper, marks, order)
    return rows


def _reached(games: Sequence[Game]) -> dict[int, int]:
    reached: dict[int, int] = {}
    for game in sorted((one for one in games if one.slots), key=lambda one: -one.slots):
        for player in game.players:
            reached[player] = game.slots // 2 if player == game.winner else game.slots
    return reached
