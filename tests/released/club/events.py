from datetime import UTC, datetime, timedelta
from decimal import Decimal

from builder.events.models import Player
from builder.events.services import events, submissions
from builder.events.services.access import event_access
from builder.tournaments.engine.scoring import Result
from builder.tournaments.services import battles, entrants, placings, results, rounds, rules
from builder.tournaments.services.games import State, game_of
from tests.support.tournaments import enter, new_event, next_round


def populate(member, mate, narn, vree):
    _under_way(member, mate, narn, vree)
    _finished(member)


def _under_way(member, mate, narn, vree):
    """Lists are handed in, and the one game of the first round is disputed."""
    deadline = datetime(2999, 1, 1, 12, 0, 0, 123456, UTC)
    event = events.create(member, narn.ruleset, name="Open", deadline=deadline, time_zone="UTC")
    users = member.user, mate.user
    raid = events.save_format(
        event_access(member.user, event.pk), None, name="Raid", values={}, extras={}
    )
    for user, own in zip(users, (narn, vree), strict=True):
        access = event_access(user, event.pk)
        built = submissions.build(access, raid, own.roster)
        submissions.submit(access, raid, built.revisions.get())
    first, second = (event_access(user, event.pk) for user in users)
    game = next_round(first).pairings.get()
    battles.start(first, game.pk)
    for access, scores in ((first, (12, 7)), (second, (7, 12))):
        results.report(access, game.pk, Result.by_score(*map(Decimal, scores)), None)
    assert game_of(game).state == State.DISPUTED


def _finished(member):
    """Two rounds of five players, so each has a bye. A result is corrected afterwards."""
    hall = new_event(member.club, member.user, walk_ins=5)
    rules.change(hall, 0, draw=1.5)
    entrants.fix_table(hall, Player.objects.filter(event=hall.event).first(), 4)
    for scores in (((12, 7), (9, 9)), ((3, 20), ("14.5", 6))):
        games = next_round(hall).pairings.exclude(second=None)
        for game, (first, second) in zip(games, scores, strict=True):
            enter(hall, game, first, second)
    _annulled_round(hall)
    placings.finish(hall)
    enter(hall, games[0], "20.25", 3)
    hall.event.rounds.update(clock_used=timedelta(days=1, microseconds=5))


def _annulled_round(hall):
    made = next_round(hall)
    game = made.pairings.first()
    enter(hall, game, 5, 0)
    results.enter(hall, game.pk, None, game_of(game).last_report)
    rounds.discard(hall, made.number, made.version)
