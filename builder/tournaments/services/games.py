"""A pairing with its reports, and the result that they come to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from builder.tournaments import wording
from builder.tournaments.engine.records import Game
from builder.tournaments.engine.scoring import Result
from builder.tournaments.models import Pairing, Report


class State(StrEnum):
    BYE = "bye"
    MISSING = "missing"
    #: By one player. It counts unless the other disagrees.
    REPORTED = "reported"
    AGREED = "agreed"
    DISPUTED = "disputed"
    #: By an organiser.
    ENTERED = "entered"


@dataclass(frozen=True)
class ReportedGame:
    pairing: Pairing
    reports: Sequence[Report]

    @cached_property
    def standing_reports(self) -> dict[int | None, Report]:
        """By side: each player's last word, unless an organiser has entered or cleared it since."""
        standing: dict[int | None, Report] = {}
        for report in self.reports:
            if report.side is None:
                standing.clear()
            if report.outcome:
                standing[report.side] = report
        return standing

    @cached_property
    def result(self) -> Result | None:
        results = {report.result for report in self.standing_reports.values()}
        return results.pop() if len(results) == 1 else None

    @property
    def state(self) -> State:
        if self.pairing.second_id is None:
            return State.BYE
        if self.result is None:
            return State.DISPUTED if self.standing_reports else State.MISSING
        if None in self.standing_reports:
            return State.ENTERED
        return State.AGREED if len(self.standing_reports) == 2 else State.REPORTED

    @property
    def is_open(self) -> bool:
        return self.state in (State.MISSING, State.DISPUTED)

    @property
    def last_report(self) -> int:
        return self.reports[-1].pk if self.reports else 0

    @property
    def summary(self) -> str:
        if self.state == State.DISPUTED:
            return "The players disagree"
        return wording.outcome(self.result, self.pairing.players)

    @property
    def played(self) -> Game:
        one = self.pairing
        return Game(one.first_id, one.second_id, self.result, one.round.slots)


def game_of(pairing: Pairing) -> ReportedGame:
    return ReportedGame(pairing, list(pairing.reports.select_related("by")))
