"""A battle, with its two sides."""

from typing import NamedTuple

from builder.campaigns.models import Engagement, Force
from builder.campaigns.services.book import Book
from rules.engine.campaign.reports import Report
from rules.engine.campaign.ships import Ship


class BattleSide(NamedTuple):
    force: Force
    score: float
    won: bool
    ships: list[Ship]
    lost: list[Ship]


class BattleView(NamedTuple):
    engagement: Engagement
    title: str
    sides: list[BattleSide]
    report: Report | None

    @property
    def scored(self) -> bool:
        """Not every game keeps a score."""
        return any(side.score for side in self.sides)


def battle_view(book: Book, engagement: Engagement) -> BattleView:
    report, sides = Report.from_data(engagement.report or {}), []
    for force in engagement.forces.all():
        known = (book.state.ships.get(key) or book.state.struck[key] for key in force.brought)
        ships = sorted(known, key=lambda ship: ship.number)
        lost = [one for one in ships if one.key in report.ships and report.ships[one.key].fate]
        won = report.winner == force.number
        sides.append(BattleSide(force, report.scores[force.number], won, ships, lost))
    return BattleView(
        engagement, book.title_of(engagement), sides, report if engagement.report else None
    )
