"""The form after a battle: proposed, confirmed, and applied to the ledger once."""

import random
from copy import copy
from dataclasses import asdict

from django.conf import settings
from django.db import transaction

from builder.battles.services import boards, results
from builder.campaigns import notices
from builder.campaigns.models import Engagement, Entry
from builder.campaigns.services import forces, ledger
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.services.book import Book
from builder.campaigns.services.engagements import require_part_in
from rules.engine.campaign import aftermath
from rules.engine.campaign.orders import Plan
from rules.engine.campaign.reports import Fight, Report
from rules.engine.limits import Refused

STALE = "The report has changed since this page was opened. Read it again first."


def fight_of(book: Book, engagement: Engagement) -> Fight:
    """Without any ship that a reversal has taken off its roster."""
    sides, known = list(engagement.forces.all()), book.state.ships
    ships = [[known[key] for key in side.brought if key in known] for side in sides]
    return Fight(
        [side.player_id for side in sides],
        [sorted(own, key=lambda ship: ship.number) for own in ships],
        {key: marks for side in sides for key, marks in side.brought.items()},
        book.rules.setup.place(engagement.place),
        sides[0].settings,
    )


def from_table(book: Book, engagement: Engagement) -> Report:
    """What table mode knows. Without it, a report in which nothing happened."""
    if (battle := engagement.battle) is None:
        return Report()
    sides = list(battle.sides.all())
    board = boards.board_from(sides, battle.moves.all())
    by_score = results.Result.by_score(board.score(0), board.score(1))
    result = results.proposed(battle, sides) or by_score
    fight = fight_of(book, engagement)
    return aftermath.from_board(book.rules, fight, board, Report(result.winner, result.scores))


def plan_of(book: Book, engagement: Engagement) -> Plan:
    """What its report would do. Its dice fall the same way each time, so a preview is true."""
    rules, dice = copy(book.rules), random.Random(f"{settings.SECRET_KEY} {engagement.key}")
    rules.die = lambda: dice.randint(1, 6)
    fight, report = fight_of(book, engagement), Report.from_data(engagement.report or {})
    changes = aftermath.changes(rules, book.state, fight, report)
    return Plan(book.title_of(engagement), tuple(changes))


@transaction.atomic
def propose(at: CampaignAccess, engagement_id: int, report: Report, seen: int) -> None:
    """It replaces the report of version `seen`, and has its sender's word."""
    at = at.confirm()
    book = at.book
    require_part_in(at, engagement := book.engagement(engagement_id))
    forces.require_both(book, engagement)
    data = asdict(aftermath.checked(book.rules, fight_of(book, engagement), report))
    if data == engagement.report:
        if engagement.is_open and seen == engagement.version:
            _agree(at, engagement)
        return
    _require_open(engagement, seen)
    engagement.report, engagement.version = data, engagement.version + 1
    engagement.save(update_fields=["report", "version"])
    for force in engagement.forces.all():
        force.confirmed = force.player == at.player
        force.save(update_fields=["confirmed"])
    waiting = (one.player.user_id for one in engagement.forces.all() if not one.confirmed)
    notices.battle_news(engagement, waiting, f"Confirm the report of {book.title_of(engagement)}")


@transaction.atomic
def confirm(at: CampaignAccess, engagement_id: int, seen: int) -> None:
    """An organiser's word is enough by itself."""
    at = at.confirm()
    require_part_in(at, engagement := at.book.engagement(engagement_id))
    if engagement.status == Engagement.Status.APPLIED and seen == engagement.version:
        return
    _require_open(engagement, seen)
    if engagement.report is None:
        raise Refused("There is no report to confirm yet.")
    _agree(at, engagement, for_both=at.organises)


def _require_open(engagement: Engagement, seen: int) -> None:
    if engagement.status == Engagement.Status.APPLIED:
        raise Refused("Its report is in the ledger already. An organiser can reverse it there.")
    if not engagement.is_open:
        raise Refused("That battle was called off.")
    if seen != engagement.version:
        raise Refused(STALE)


def _agree(at: CampaignAccess, engagement: Engagement, *, for_both: bool = False) -> None:
    if own := forces.own_force(at, engagement):
        own.confirmed = True
        own.save(update_fields=["confirmed"])
    sides, book = list(engagement.forces.all()), at.book
    if for_both or all(side.confirmed for side in sides):
        engagement.status = Engagement.Status.APPLIED
        engagement.save(update_fields=["status"])
        plan = plan_of(book, engagement)
        ledger.record(book, at.user, Entry.Kind.BATTLE, plan, engagement=engagement)
        winner = (engagement.report or {})["winner"]
        result = "a draw" if winner is None else f"won by {sides[winner].player.title}"
        others = (one.user_id for one in book.enrolled if one.active and one.user != at.user)
        notices.battle_news(engagement, others, f"{plan.reason}: {result}")
