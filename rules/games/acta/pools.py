"""The purchases of a fleet, or of its allies, packed into allocation points."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from math import ceil

from rules.engine.verdict import Box, Piece
from rules.games.acta.packer import Counts
from rules.games.acta.rates import Rates

#: Purchases that are alike, and how many there are.
Stack = tuple[Piece, int]


class Pool:
    """Purchases that are packed together into whole points."""

    def __init__(self, rates: Rates, allies: bool, stacks: list[Stack]) -> None:
        self.rates, self.allies, self.stacks = rates, allies, stacks
        self.counts = Counter[str]()
        for piece, count in stacks:
            self.counts[piece.level] += count
        self.spent = self._spent(self.counts)

    def room(self, points: int) -> dict[str, int]:
        """How many more purchases of each level the points could buy, one level at a time."""
        rates, need = self.rates, self._need(self.counts)
        room = {lv: max(points - self.spent, 0) // cost for lv, cost in rates.whole.items()}
        splittable = points - self._whole(self.counts)
        for depth, level in enumerate(rates.lower):
            room[level] = rates.packer.room(need, depth, splittable)
        return room

    def mending(self, points: int) -> list[str]:
        """The levels at which one purchase fewer would save `points`."""
        return [
            level
            for level in (*self.rates.chart.levels, *self.rates.chart.fixed)
            if self.counts[level]
            and self.most_saved(one := Counter([level])) >= points
            and self.saving(one) >= points
        ]

    def most_saved(self, fewer: Counter[str]) -> int:
        """A bound on `saving` that needs no packing: points of their own would buy them back."""
        pieces = zip(self._need(fewer), self.rates.chart.below[1:], strict=False)
        return self._whole(fewer) + sum(ceil(count / each) for count, each in pieces)

    def saving(self, fewer: Counter[str]) -> int:
        """The points saved by so many purchases fewer at each level."""
        return self.spent - self._spent(self.counts - fewer)

    def boxes(self) -> Iterator[Box]:
        """Equal boxes in a row come as one, so the work follows the stacks, not their counts."""
        rates = self.rates
        whole = [stack for stack in self.stacks if stack[0].level in rates.whole]
        for piece, count in sorted(whole, key=lambda stack: -rates.whole[stack[0].level]):
            yield Box(rates.whole[piece.level], (piece,), allies=self.allies, times=count)
        waiting = {lv: deque(s for s in self.stacks if s[0].level == lv) for lv in rates.lower}
        for split, points in rates.packer.pack(self._need(self.counts)):
            while points:
                box = self._fill(split, waiting, points)
                points -= box.times
                yield box

    def _fill(self, split: Counts, waiting: Mapping[str, deque[Stack]], most: int) -> Box:
        """Takes one point's purchases from those waiting, and the same again while they last."""
        rates = self.rates
        bought: list[Piece] = []
        unused: list[str] = []
        taken = Counter[str]()
        for depth, level in enumerate(rates.lower):
            room = split[depth]
            for usable in rates.lower[depth:] if rates.trade_down else [level]:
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
        return tuple(counts[level] for level in self.rates.lower)

    def _whole(self, counts: Mapping[str, int]) -> int:
        return sum(cost * counts[level] for level, cost in self.rates.whole.items())

    def _spent(self, counts: Mapping[str, int]) -> int:
        return self._whole(counts) + self.rates.packer.points(self._need(counts))
