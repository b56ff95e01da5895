"""The adviser's integer program: a variable for the count of each possible purchase."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.engine.force import Force, Pick
from rules.engine.program import Program, Terms


class Proportion(NamedTuple):
    """A matter of taste, not a rule: the terms add up to `most` or less, as far as they can."""

    terms: Terms
    most: int = 0


class Plan(Program):
    def __init__(self, force: Force) -> None:
        """The force holds one copy of each thing that might be in the list."""
        super().__init__()
        self.force = force
        #: Each purchase's variable: how many copies the list has.
        self.copies: dict[Pick, int] = {}

    def total(self, weight: Callable[[Pick], float]) -> dict[int, float]:
        """The sum of `weight` over the list's purchases."""
        return {var: float(amount) for pick, var in self.copies.items() if (amount := weight(pick))}

    def total_within(self, weight: Callable[[Pick], float]) -> dict[int, float]:
        """Like `total`, but nested selections count too."""
        return self.total(lambda top: sum(weight(pick) * pick.copies for pick in family(top)))

    def any_of(self, terms: Terms) -> int:
        """A variable that is 1 if the terms add up to anything, and else 0."""
        flag = self.integer(high=1)
        most = sum(self.bounds[variable][1] * weight for variable, weight in terms.items())
        tag, self.tag = self.tag, ""
        self.at_least({**terms, flag: -1}, 0)
        self.at_most({**terms, flag: -most}, 0)
        self.tag = tag
        return flag


def family(pick: Pick) -> Iterator[Pick]:
    """The pick and everything nested in it."""
    yield pick
    for child in pick.children:
        yield from family(child)
