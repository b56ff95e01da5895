"""The purchases of a fleet, or of its allies, packed into allocation points."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from math import ceil
from typing import TYPE_CHECKING

from rules.engine.verdict import Box, Piece
from rules.games.acta.packer import Counts

if TYPE_CHECKING:
    from rules.games.acta.tally import AllocationTally

#: Purchases that are alike, and how many there are.
Stack = tuple[Piece, int]


class Pool:
    """Purchases that are packed together into whole points."""

    def __init__(self, tally: "AllocationTally", allies: bool, stacks: list[Stack]) -> None:
        self.tally, self.allies, self.stacks = tally, allies, stacks
        self.counts = Counter[str]()
        for piece, count in stacks:
            self.counts[piece.level] += count
        self.spent = self._spent(self.counts)

    def room(self, points: int) -> dict[str, int]:
        """How many more purchases of each level the points could buy, one level at a time."""
        tally, need = self.tally, self._need(self.counts)
        room = {lv: max(points - self.spent, 0) // cost for lv, cost in tally.whole.items()}
        splittable = points - self._whole(self.counts)
        for depth, level in enumerate(tally.lower):
            room[level] = tally.packer.room(need, depth, splittable)
        return room

    def mending(self, points: int) -> list[str]:
        """The levels at which one purchase fewer would save `points`."""
        return [
            level
            for level in (*self.tally.rule.levels, *self.tally.rule.fixed)
            if self.counts[level]
            and self.most_saved(one := Counter([level])) >= points
            and self.saving(one) >= points
        ]

    def most_saved(self, fewer: Counter[str]) -> int:
        """A bound on `saving` that needs no packing: points of their own would buy them back."""
        pieces = zip(self._need(fewer), self.tally.rule.below[1:], strict=False)
        return self._whole(fewer) + sum(ceil(count / each) for count, each in pieces)

    def saving(self, fewer: Counter[str]) -> int:
        """The points saved by so many purchases fewer at each level."""
        return self.spent - self._spent(self.counts - fewer)

    def boxes(self) -> Iterator[Box]:
        """Equal boxes in a row come as one, so the work follows the stacks, not their counts."""
        tally = self.tally
        whole = [stack for stack in self.stacks if stack[0].level in tally.whole]
        for piece, count in sorted(whole, key=lambda stack: -tally.whole[stack[0].level]):
            yield Box(tally.whole[piece.level], (piece,), allies=self.allies, times=count)
        waiting = {lv: deque(s for s in self.stacks if s[0].level == lv) for lv in tally.lower}
        for split, points in tally.packer.pack(self._need(self.counts)):
            while points:
                box = self._fill(split, waiting, points)
                points -= box.times
                yield box

    def _fill(self, split: Counts, waiting: Mapping[str, deque[Stack]], most: int) -> Box:
        """Takes one point's purchases from those waiting, and the same again while they last."""
        tally = self.tally
        bought: list[Piece] = []
        unused: list[str] = []
        taken = Counter[str]()
        for depth, level in enumerate(tally.lower):
            room = split[depth]
            for usable in tally.lower[depth:] if tally.trade_down else [level]:
                queue = waiting[usable]
                while room and queue:
                    piece, count = queue.popleft()
                    if count > room:
                        queue.appendleft((piece, count - room))
                    else:
                        most = 1  # The stack has run out, so the next point differs.
                    number = min(count, room)
                    bought += [piece] * number
                    taken[usable] += number
                    room -= number
            unused += [level] * room
        if most > 1:
            # Each stack keeps at least one, so that only the loop above ends a stack.
            most = min([most, *(1 + (waiting[lv][0][1] - 1) // n for lv, n in taken.items())])
            for level, number in taken.items():
                piece, count = waiting[level][0]
                waiting[level][0] = piece, count - number * (most - 1)
        return Box(1, tuple(bought), tuple(unused), self.allies, times=most)

    def _need(self, counts: Mapping[str, int]) -> Counts:
        return tuple(counts[level] for level in self.tally.lower)

    def _whole(self, counts: Mapping[str, int]) -> int:
        return sum(cost * counts[level] for level, cost in self.tally.whole.items())

    def _spent(self, counts: Mapping[str, int]) -> int:
        return self._whole(counts) + self.tally.packer.points(self._need(counts))
