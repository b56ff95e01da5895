"""What a game's result is worth."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

ZERO = Decimal(0)


class Outcome(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    FIRST_FORFEITS = "first-forfeits"
    SECOND_FORFEITS = "second-forfeits"
    BOTH_FORFEIT = "both-forfeit"


FORFEITS = Outcome.FIRST_FORFEITS, Outcome.SECOND_FORFEITS, Outcome.BOTH_FORFEIT
WINNERS = {
    Outcome.FIRST: 0,
    Outcome.SECOND_FORFEITS: 0,
    Outcome.SECOND: 1,
    Outcome.FIRST_FORFEITS: 1,
}


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    #: Victory points. A scenario may give the game to the player with fewer.
    scores: tuple[Decimal, Decimal] = (ZERO, ZERO)

    @classmethod
    def by_score(cls, first: Decimal, second: Decimal) -> "Result":
        ahead = Outcome.FIRST if first > second else Outcome.SECOND
        return cls(Outcome.DRAW if first == second else ahead, (first, second))

    @property
    def winner(self) -> int | None:
        return WINNERS.get(self.outcome)

    @property
    def forfeited(self) -> bool:
        return self.outcome in FORFEITS


@dataclass(frozen=True)
class Band:
    #: The least margin of victory points that earns it.
    margin: Decimal
    winner: Decimal
    loser: Decimal


@dataclass(frozen=True)
class Award:
    points: Decimal
    victory_points: Decimal
    #: 1 for a win, 0 for a draw and -1 for a loss.
    sign: int


@dataclass(frozen=True)
class Scoring:
    win: Decimal = Decimal(3)
    draw: Decimal = Decimal(1)
    loss: Decimal = ZERO
    #: By rising margin, from 0. If there are any, they replace the three above.
    bands: tuple[Band, ...] = ()
    #: None for the points of the best win.
    bye_points: Decimal | None = None
    bye_victory_points: Decimal = ZERO

    @property
    def bye(self) -> Award:
        """Also what a player gets whose opponent forfeits."""
        best = self.bands[-1].winner if self.bands else self.win
        return Award(
            best if self.bye_points is None else self.bye_points, self.bye_victory_points, 1
        )

    def award(self, result: Result, side: int) -> Award:
        own, other = result.scores[side], result.scores[1 - side]
        sign = 0 if result.winner is None else 1 if result.winner == side else -1
        if result.forfeited:
            return self.bye if sign > 0 else Award(ZERO, ZERO, -1)
        if not self.bands:
            return Award({1: self.win, 0: self.draw, -1: self.loss}[sign], own, sign)
        band = self._band((own - other) * sign) if sign else self.bands[0]
        if not sign or band.winner == band.loser:
            return Award((band.winner + band.loser) / 2, own, 0)
        return Award(band.winner if sign > 0 else band.loser, own, sign)

    def _band(self, margin: Decimal) -> Band:
        """A winner who is not ahead on victory points gets the narrowest win."""
        if margin <= 0:
            return next((band for band in self.bands if band.winner > band.loser), self.bands[0])
        return [band for band in self.bands if band.margin <= margin][-1]
