"""How a battle ends: a result that both players confirm, and a report to share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils import timezone

from builder.battles.models import Battle, Side
from builder.battles.services import access
from builder.battles.services.access import BattleAccess
from builder.lists.models import new_token
from rules.engine.limits import Refused

MOST_POINTS = 1_000_000_000

#: Higher apps register here. These are called once the result is stored and the battle unlocked.
on_finish: list[Callable[[Battle], None]] = []
#: To raise Refused keeps the battle's report from being shared.
before_sharing: list[Callable[[Battle], None]] = []


@dataclass(frozen=True)
class Result:
    scores: tuple[float, float]
    #: A side's number. None for a draw.
    winner: int | None

    @classmethod
    def by_score(cls, first: float, second: float) -> "Result":
        return cls((first, second), None if first == second else int(second > first))


def result_of(battle: Battle) -> Result | None:
    """None until both have confirmed it, and again if the game is reopened."""
    return proposed(battle, list(battle.sides.all())) if battle.finished_at else None


def proposed(battle: Battle, sides: Sequence[Side]) -> Result | None:
    first, second = (side.score for side in sides)
    return None if first is None or second is None else Result((first, second), battle.winner)


@transaction.atomic
def confirm(at: BattleAccess, result: Result) -> None:
    """The game ends once each player has given the same result. Another replaces the first."""
    if not all(abs(score) <= MOST_POINTS for score in result.scores):
        raise Refused(f"A score must be a number within {MOST_POINTS:,} of 0.")
    at = at.confirm()
    battle, agrees = at.battle, proposed(at.battle, at.sides) == result
    if battle.finished_at and agrees:
        return
    at.require_under_way()
    for side, score in zip(at.sides, result.scores, strict=True):
        side.score, side.confirmed = score, at.runs(side) or (agrees and side.confirmed)
        side.save(update_fields=["score", "confirmed"])
    battle.winner = result.winner
    if all(side.confirmed for side in at.sides):
        battle.finished_at = timezone.now()
        for hook in on_finish:
            transaction.on_commit(partial(hook, battle))
    access.save(battle)


@transaction.atomic
def reopen(at: BattleAccess) -> None:
    battle = at.confirm().battle
    if withdraw(battle):
        access.save(battle)


def withdraw(battle: Battle) -> bool:
    """Under the lock, and the caller saves the battle. False if it had no result."""
    battle.winner = battle.finished_at = None
    return bool(battle.sides.exclude(score=None).update(score=None, confirmed=False))


@transaction.atomic
def share_report(at: BattleAccess, shared: bool) -> None:
    battle = at.confirm().battle
    for check in before_sharing if shared else ():
        check(battle)
    battle.report_token = (battle.report_token or new_token()) if shared else ""
    battle.save(update_fields=["report_token"])
