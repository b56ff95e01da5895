"""The leadership test: two six-sided dice, at or under a number."""

from fractions import Fraction
from itertools import product

from rules.engine.chances import exactly
from rules.engine.sheet import Table

FACES = range(1, 7)


def passes(leadership: int) -> Fraction:
    return Fraction(sum(a + b <= leadership for a, b in product(FACES, FACES)), 36)


def chart(title: str) -> Table:
    rows = tuple((str(number), exactly(passes(number))) for number in range(5, 11))
    return Table(title, ("Leadership", "Passes on 2d6"), rows)
