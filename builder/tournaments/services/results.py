"""Reporting a game's result. Nothing is ever changed: a correction is a further report."""

from dataclasses import replace
from decimal import Decimal

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from builder.core.counts import require_room
from builder.events.models import Event
from builder.events.services.access import EventAccess
from builder.tournaments import limits, notices
from builder.tournaments.engine.scoring import ZERO, Outcome, Result
from builder.tournaments.models import Pairing, Report
from builder.tournaments.services import placings
from builder.tournaments.services.conflicts import Stale
from builder.tournaments.services.games import ReportedGame, State, game_of
from builder.tournaments.services.progress import tournament_of
from rules.engine.limits import Refused

REPAIRED = "That game is no longer in the round. Look at the pairings again."


def published_pairings(event: Event) -> QuerySet[Pairing]:
    found = Pairing.objects.filter(round__event=event, round__published_at__isnull=False)
    return found.select_related("round__format", "first__user", "second__user")


def locked(access: EventAccess, pairing_id: int) -> Pairing:
    """Every change of one game starts with this, inside its transaction."""
    access.confirm()
    pairing = published_pairings(access.event).filter(pk=pairing_id).first()
    if pairing is None:
        raise Stale(REPAIRED)
    if pairing.second_id is None:
        raise Refused("A bye has no game. It counts as a win.")
    return pairing


def own_side(access: EventAccess, pairing: Pairing) -> int:
    side = pairing.side_of(access.player)
    if side is None:
        raise PermissionDenied("Only the two players of a game may do that.")
    return side


def result_from(outcome: str, first: Decimal | None, second: Decimal | None) -> Result:
    """With no outcome, the victory points decide. A forfeit has none."""
    if outcome and Result(Outcome(outcome)).forfeited:
        return Result(Outcome(outcome))
    if outcome and first is None and second is None:
        return Result(Outcome(outcome))
    if first is None or second is None:
        raise Refused("Give both players' victory points.")
    return Result(Outcome(outcome), (first, second)) if outcome else Result.by_score(first, second)


def obstacle(event: Event, game: ReportedGame) -> str:
    """Why its players can no longer report, or an empty string if they can."""
    if game.state == State.ENTERED:
        return "An organiser has entered this result. Ask them if it is wrong."
    if tournament_of(event).finished_at:
        return "The tournament has finished. Ask an organiser if this result is wrong."
    later = event.rounds.filter(number__gt=game.pairing.round.number).exclude(published_at=None)
    if game.state == State.AGREED and later.exists():
        return "The next round has begun. Ask an organiser if this result is wrong."
    return ""


@transaction.atomic
def report(access: EventAccess, pairing_id: int, result: Result, seen: int | None) -> None:
    """A player's word. `seen` is the last report that they saw, or None to replace any own one."""
    game = game_of(locked(access, pairing_id))
    side = own_side(access, game.pairing)
    own = game.standing_reports.get(side) or game.standing_reports.get(None)
    if own and own.result == result:
        return
    if reason := obstacle(access.event, game):
        raise Refused(reason)
    if own and seen is not None and own.pk > seen:
        raise _changed(game)
    _add(access, game, side, result)


@transaction.atomic
def enter(access: EventAccess, pairing_id: int, result: Result | None, seen: int) -> None:
    """An organiser's word, which settles it. None clears it, for the players to report again."""
    game = game_of(locked(access, pairing_id))
    access.require_organiser()
    if game.state in (State.ENTERED, State.MISSING) and game.result == result:
        return
    if seen != game.last_report and (result is None or game.result != result):
        raise _changed(game)
    _add(access, game, None, result)
    placings.renew(access.event)


def _changed(game: ReportedGame) -> Stale:
    return Stale(f"This game was reported meanwhile: {game.summary}. Send yours again if need be.")


def _add(access: EventAccess, game: ReportedGame, side: int | None, result: Result | None) -> None:
    pairing = game.pairing
    refusal = "One game can have {} from each player, and as many from the organisers."
    require_room(pairing.reports.filter(side=side), limits.REPORTS, "report", refusal)
    first, second = result.scores if result else (ZERO, ZERO)
    new = Report(pairing=pairing, side=side, by=access.user, first_score=first, second_score=second)
    new.outcome = result.outcome if result else ""
    if pairing.round.slots:
        if new.outcome == Outcome.DRAW:
            raise Refused("A game of the cut cannot be drawn. Say who won.")
        after = replace(game, reports=[*game.reports, new])
        later = access.event.rounds.filter(number__gt=pairing.round.number)
        if after.played.winner != game.played.winner and later.exists():
            raise Refused("The next round was paired from this winner. It must be discarded first.")
    new.save()
    notices.reported(replace(game, reports=[*game.reports, new]), access.user)
