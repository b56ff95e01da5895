"""The players of one round, with what each has done so far."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

#: Two players, or one who has a bye.
Pair = tuple[int, int | None]


@dataclass
class Contender:
    id: int
    points: Decimal = Decimal(0)
    #: In the standings. Players whom nothing separates share one.
    place: int = 1
    met: Counter[int] = field(default_factory=Counter)
    byes: int = 0
    club: str = ""
    tables: Counter[int] = field(default_factory=Counter)
    fixed_table: int | None = None

    def is_clubmate(self, other: "Contender") -> bool:
        return bool(self.club) and self.club == other.club
