"""Taking games out of a round, and keeping what was reported of them."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from builder.accounts.models import User
from builder.battles.services.battles import delete_if_unused
from builder.core.counts import require_room
from builder.events.models import Event
from builder.tournaments import limits, wording
from builder.tournaments.models import AnnulledGame, Pairing, Report
from builder.tournaments.services.games import ReportedGame
from rules.engine.limits import Refused


def unpair(pairings: Iterable[Pairing]) -> None:
    """A result that stands must be cleared first. Players keep a battle that they have started."""
    doomed = Pairing.objects.filter(pk__in=[one.pk for one in pairings])
    loaded = doomed.select_related("round", "battle", "first__user", "second__user")
    games = [
        ReportedGame(one, list(one.reports.all())) for one in loaded.prefetch_related("reports")
    ]
    if standing := [game.pairing for game in games if game.standing_reports]:
        raise Refused(
            f"{wording.some(standing)} {'has' if len(standing) == 1 else 'have'} been reported. "
            "Press “Clear the result” on the game's page first. Its reports are kept."
        )
    for game in games:
        # Its battle stays tied to the event, whose reveal decides when that may be shared.
        if game.reports or game.pairing.battle:
            _keep_log(game.pairing)
    doomed.delete()


def _keep_log(pairing: Pairing) -> None:
    assert pairing.second is not None
    kept = AnnulledGame.objects.filter(event=pairing.round.event_id)
    require_room(kept, limits.ANNULLED_GAMES, "annulled game", "An event can have {}.")
    annulled = kept.create(
        event_id=pairing.round.event_id,
        round_number=pairing.round.number,
        table=pairing.table,
        first=pairing.first,
        second=pairing.second,
        battle=pairing.battle,
    )
    Report.objects.filter(pairing=pairing).update(pairing=None, annulled_game=annulled)


def delete_games_at(event: Event) -> None:
    """Only as the event itself goes."""
    battles = [one.battle for one in event.annulled_games.select_related("battle") if one.battle]
    Report.objects.filter(annulled_game__event=event).delete()
    event.annulled_games.all().delete()
    for battle in battles:
        delete_if_unused(battle)


def games_at(event: Event) -> QuerySet[AnnulledGame]:
    return _with_logs().filter(event=event)


def games_of(user: User) -> QuerySet[AnnulledGame]:
    return _with_logs().filter(Q(first__user=user) | Q(second__user=user)).select_related("event")


def _with_logs() -> QuerySet[AnnulledGame]:
    found = AnnulledGame.objects.select_related("first__user", "second__user")
    return found.prefetch_related("reports__by")
