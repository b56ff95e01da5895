"""Refusals that the sender can get past by looking again."""

from collections.abc import Sequence

from builder.tournaments import wording
from builder.tournaments.services.games import ReportedGame, State
from rules.engine.limits import Refused


class Stale(Refused):
    """What the sender saw has changed since."""


class OpenResults(Refused):
    def __init__(self, games: Sequence[ReportedGame]) -> None:
        self.games = games
        super().__init__(f"Results are still open: {named(games)}.")


def named(games: Sequence[ReportedGame]) -> str:
    return wording.some(
        [
            f"{one.pairing} ({one.pairing.round}, table {one.pairing.table}, "
            f"{'disputed' if one.state == State.DISPUTED else 'missing'})"
            for one in games
        ]
    )
