"""Setting apart players who have the same points."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from builder.tournaments.engine.records import Record

#: Exact, so that rounding neither makes a tie nor breaks one.
Mark = Fraction


class TieBreak(StrEnum):
    SCHEDULE = "strength-of-schedule"
    VICTORY_POINTS = "victory-points"
    HEAD_TO_HEAD = "head-to-head"


@dataclass(frozen=True)
class Tie:
    other: int
    #: None if nothing sets the two apart.
    broken_by: TieBreak | None = None
    own: Mark = Fraction(0)
    theirs: Mark = Fraction(0)


def marks(records: Sequence[Record], order: Sequence[TieBreak]) -> dict[int, list[Mark]]:
    """Each player's mark in each tie-break, taken among those who are still level with them."""
    found: dict[int, list[Mark]] = {one.player: [] for one in records}
    for tie_break in order:
        groups = defaultdict(list)
        for one in records:
            groups[one.points, *found[one.player]].append(one)
        for group in groups.values():
            for one, mark in zip(group, _marks(tie_break, group), strict=True):
                found[one.player].append(mark)
    return found


def between(
    player: int, other: int, found: Mapping[int, Sequence[Mark]], order: Sequence[TieBreak]
) -> Tie:
    compared = zip(order, found[player], found[other], strict=True)
    return next((Tie(other, *one) for one in compared if one[1] != one[2]), Tie(other))


def _marks(tie_break: TieBreak, group: Sequence[Record]) -> list[Mark]:
    if tie_break == TieBreak.SCHEDULE:
        return [one.schedule for one in group]
    if tie_break == TieBreak.VICTORY_POINTS:
        return [Fraction(one.victory_points) for one in group]
    # Head to head is fair only if all of them have met.
    level = {one.player for one in group}
    if any(len(level & {other for other, _ in one.rounds}) < len(level) - 1 for one in group):
        return [Fraction(0)] * len(group)
    return [
        Fraction(sum(got.points for other, got in one.rounds if other in level)) for one in group
    ]
