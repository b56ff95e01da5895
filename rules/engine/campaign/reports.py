"""The form after a battle: what the players say happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine.campaign.setup import Place
from rules.engine.campaign.ships import Ship
from rules.engine.roster import Value

MOST_STORY, MOST_WOUNDS, MOST_EXPERIENCE = 4_000, 99, 99


@dataclass(frozen=True)
class ShipReport:
    #: Empty if it came through.
    fate: str = ""
    #: All that it has marked at the end, with what it brought.
    marks: Mapping[str, int] = field(default_factory=dict)
    #: For each feat, such as its destruction, the enemy ship that did it.
    by: Mapping[str, str] = field(default_factory=dict)
    #: On top of what the rules give.
    experience: int = 0


@dataclass(frozen=True)
class Report:
    #: A side's number. None for a draw.
    winner: int | None = None
    scores: Sequence[float] = (0, 0)
    #: The winner holds the place that was at stake.
    takes_place: bool = True
    ships: Mapping[str, ShipReport] = field(default_factory=dict)
    #: For each side, what it gains or loses of each resource beyond what the rules give.
    spoils: Sequence[Mapping[str, int]] = ({}, {})
    story: str = ""

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Report":
        ships = {key: ShipReport(**one) for key, one in data.get("ships", {}).items()}
        return cls(**{**data, "ships": ships})


@dataclass(frozen=True)
class Fight:
    """A battle before its report. Side 0 attacks."""

    players: Sequence[int]
    ships: Sequence[Sequence[Ship]]
    #: By ship, the marks that it brought.
    brought: Mapping[str, Mapping[str, int]]
    place: Place | None = None
    settings: Mapping[str, Value] = field(default_factory=dict)

    def of(self, ship: Ship, report: Report) -> ShipReport:
        """A ship that the report leaves out came through as it went in."""
        return report.ships.get(ship.key) or ShipReport(marks=self.brought[ship.key])
