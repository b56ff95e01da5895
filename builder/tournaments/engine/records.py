"""What each player's games add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from builder.tournaments.engine.scoring import ZERO, Award, Result, Scoring


@dataclass(frozen=True)
class Game:
    first: int
    #: None for a bye.
    second: int | None
    result: Result | None = None
    #: In the cut, how many games its round has room for: 1 in the final. Otherwise 0.
    slots: int = 0

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def winner(self) -> int | None:
        side = 0 if self.second is None else self.result.winner if self.result else None
        return None if side is None else self.players[side]


@dataclass
class Record:
    player: int
    #: For each round with a result: the opponent, or None for a bye, and what it earned.
    rounds: list[tuple[int | None, Award]] = field(default_factory=list)
    points: Decimal = ZERO
    victory_points: Decimal = ZERO
    #: The mean of the opponents' points per round played.
    schedule: Fraction = Fraction(0)

    def count(self, sign: int) -> int:
        return sum(award.sign == sign for _, award in self.rounds)


def records_of(
    players: Iterable[int], games: Sequence[Game], scoring: Scoring
) -> dict[int, Record]:
    """A game counts once it has a result."""
    records = {player: Record(player) for player in players}
    for game in games:
        if game.second is None:
            records[game.first].rounds.append((None, scoring.bye))
        elif game.result:
            records[game.first].rounds.append((game.second, scoring.award(game.result, 0)))
            records[game.second].rounds.append((game.first, scoring.award(game.result, 1)))
    for one in records.values():
        one.points = sum((award.points for _, award in one.rounds), ZERO)
        one.victory_points = sum((award.victory_points for _, award in one.rounds), ZERO)
    rate = {one.player: Fraction(one.points) / (len(one.rounds) or 1) for one in records.values()}
    for one in records.values():
        if rates := [rate[opponent] for opponent, _ in one.rounds if opponent is not None]:
            one.schedule = sum(rates, Fraction(0)) / len(rates)
    return records
