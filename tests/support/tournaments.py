"""Tournaments, set up through the services."""

from datetime import UTC, datetime
from decimal import Decimal

from builder.events.models import Event, Player
from builder.events.services.access import event_access
from builder.tournaments.engine.scoring import Result
from builder.tournaments.services import pairing, results, rounds
from builder.tournaments.services.games import game_of
from rules.models import RuleSet


def new_event(club, organiser, users=(), walk_ins=0):
    """Gives the organiser's access to it."""
    ruleset = RuleSet.objects.filter(key="acta").latest("version")
    deadline = datetime(2999, 1, 1, tzinfo=UTC)
    event = Event.objects.create(
        club=club, name="Summer Open", ruleset=ruleset, deadline=deadline, time_zone="UTC"
    )
    Player.objects.bulk_create(
        [Player(event=event, user=user) for user in users]
        + [Player(event=event, name=f"Walk-in {n + 1}") for n in range(walk_ins)]
    )
    return event_access(organiser, event.pk)


def draft(access, **options):
    return pairing.pair(access, access.event.rounds.count() + 1, **options)


def next_round(access, **options):
    made = draft(access, **options)
    rounds.publish(access, made.number, made.version)
    made.refresh_from_db()
    return made


def enter(access, game, first, second):
    result = Result.by_score(Decimal(first), Decimal(second))
    results.enter(access, game.pk, result, game_of(game).last_report)


def play(access, **options):
    """A round in which whoever entered the event earlier wins."""
    made = next_round(access, **options)
    for game in made.pairings.exclude(second=None):
        enter(access, game, -game.first_id, -game.second_id)
    return made
