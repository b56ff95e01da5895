"""Exact odds of a boarding action that is fought to the end."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache

from rules.engine.limits import TooLarge

MOST_PARTIES = 100


@lru_cache(maxsize=1024)
def round_won(lead: int, sides: int) -> Fraction:
    """The chance that a side with `lead` more parties wins a round. Ties are rolled again."""
    margins = [own + lead - other for own in range(sides) for other in range(sides)]
    return Fraction(sum(m > 0 for m in margins), sum(m != 0 for m in margins))


class Odds:
    """Caches each pair of party counts, so many fights cost little more than the largest."""

    def __init__(self, sides: int) -> None:
        self.sides = sides
        self._won = cache(self._work_out)

    def capture(self, attackers: int, defenders: int) -> Fraction:
        """The chance that the defenders run out first. A ship without parties cannot attack."""
        _check(attackers, defenders)
        return self._won(attackers, defenders)

    def endings(self, attackers: int, defenders: int) -> dict[int, Fraction]:
        """The chance of each number of parties left to the winner; negative for the defender."""
        _check(attackers, defenders)
        ends: dict[int, Fraction] = defaultdict(Fraction)
        positions = {(attackers, defenders): Fraction(1)}
        while positions:
            following: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
            for (own, other), chance in positions.items():
                won = round_won(own - other, self.sides)
                # A side that cannot lose this round only adds to its lead.
                if not own or (other and won == 0):
                    ends[-other] += chance
                elif not other or won == 1:
                    ends[own] += chance
                else:
                    following[own, other - 1] += chance * won
                    following[own - 1, other] += chance * (1 - won)
            positions = following
        return dict(sorted(ends.items(), reverse=True))

    def _work_out(self, own: int, other: int) -> Fraction:
        if not own or not other:
            return Fraction(own > 0)
        won = round_won(own - other, self.sides)
        if won in (0, 1):
            return won
        return won * self._won(own, other - 1) + (1 - won) * self._won(own - 1, other)


def _check(*parties: int) -> None:
    if min(parties) < 0 or max(parties) > MOST_PARTIES:
        raise TooLarge(f"Boarding odds are worked out for 0 to {MOST_PARTIES} parties a ship.")
