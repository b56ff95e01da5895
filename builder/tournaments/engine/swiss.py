"""A Swiss round, as one matching over the whole field."""

import math
import random
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from builder.tournaments.engine.field import Contender, Pair
from builder.tournaments.engine.matching import Edge, cheapest

#: Lots this fine all but never tie, so the seed decides and not the library's order of work.
LOT_BITS = 20


def pair(field: Sequence[Contender], seed: int, *, first_round: bool = False) -> list[Pair]:
    """Everyone is paired. The top game comes first and the bye last.

    The costs, weightiest first: rematches, a second bye, players below the one with the bye,
    squared gaps in points, clubmates in the first round, and a lot.
    """
    players = sorted(field, key=lambda one: (one.place, one.id))
    points, lots, bye = _whole_points(players), random.Random(seed), len(players)
    costs: dict[Edge, tuple[int, ...]] = {}
    for (a, one), (b, other) in combinations(enumerate(players), 2):
        gap, mates = points[a] - points[b], first_round and one.is_clubmate(other)
        costs[a, b] = one.met.get(other.id, 0), 0, 0, gap * gap, mates, lots.getrandbits(LOT_BITS)
    if len(players) % 2:
        for a, one in enumerate(players):
            height = sum(other.place > one.place for other in players)
            costs[a, bye] = 0, one.byes, height, 0, 0, lots.getrandbits(LOT_BITS)
    edges = sorted(cheapest(bye + 1, costs), key=lambda edge: edge[1] == bye)
    return [(players[a].id, None if b == bye else players[b].id) for a, b in edges]


def _whole_points(players: Sequence[Contender]) -> list[int]:
    """In the largest unit that measures them all, such as half a point."""
    exact = [Fraction(one.points) for one in players]
    scale = math.lcm(*(value.denominator for value in exact))
    whole = [int(value * scale) for value in exact]
    unit = math.gcd(*whole) or 1
    return [value // unit for value in whole]
