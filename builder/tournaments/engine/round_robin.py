"""Everyone meets everyone once."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from builder.tournaments.engine.field import Contender, Pair
from builder.tournaments.engine.matching import cheapest


def pair(field: Sequence[Contender], absent: Collection[int] = ()) -> list[Pair]:
    """The next round, or nothing once all have met. `absent` played earlier, and keep their seats.

    It is the round of the circle method with most games still to play. Those whom it leaves idle,
    after a drop or a late entry, meet each other if they have not yet, or else have a bye.
    """
    players = {one.id: one for one in field}

    def is_due(a: int | None, b: int | None) -> bool:
        return a in players and b in players and b not in players[a].met

    rounds = _circle(sorted({*players, *absent}))
    games = max(([game for game in one if is_due(*game)] for one in rounds), key=len, default=[])
    if not games:
        return []
    idle = sorted(players.keys() - {player for game in games for player in game})
    due = {(a, b): [0] for a, b in combinations(range(len(idle)), 2) if is_due(idle[a], idle[b])}
    extra = [(idle[a], idle[b]) for a, b in cheapest(len(idle), due)]
    byes = [(player, None) for player in idle if not any(player in game for game in extra)]
    return [*games, *extra, *byes]


def _circle(players: list[int]) -> Iterator[list[Pair]]:
    """The last seat stays put, and is empty in an odd field. The others move round it."""
    moving, last = (players, None) if len(players) % 2 else (players[:-1], players[-1])
    size = len(moving)
    for turn in range(size):
        across = range(1, size // 2 + 1)
        yield [
            (moving[turn], last),
            *((moving[turn - n], moving[(turn + n) % size]) for n in across),
        ]
