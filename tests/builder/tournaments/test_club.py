from datetime import timedelta

import pytest

from builder.accounts import registry
from builder.tournaments import sheets
from builder.tournaments.models import (
    AnnulledGame,
    Entrant,
    Pairing,
    Placing,
    Report,
    Round,
    Tournament,
)
from builder.tournaments.services import entrants, placings, queries, results, rules, seating
from builder.tournaments.services.progress import Progress
from builder.upkeep.services import tables
from rules.engine.limits import Refused
from tests.support import cast
from tests.support.interleaving import stored
from tests.support.tournaments import draft, enter, new_event, play


def records(club):
    found = queries.member_records(club)
    return [(str(one.user), one.tournaments, one.titles, one.wins, one.losses) for one in found]


def test_a_club_keeps_each_members_record_and_a_correction_reaches_it(owner, clubmate, club, duel):
    game = play(duel).pairings.get()
    assert records(club) == []
    placings.finish(duel)
    url = f"/clubs/{club.pk}/results/"
    assert "2nd of 2" in clubmate.read(url)
    before = cast.queries(lambda: clubmate.get(url))
    other = new_event(club, owner.user, [clubmate.user, owner.user])
    play(other), play(other, cut=2), placings.finish(other)
    assert records(club)[0] == ("clubmate", 2, 2, 3, 0)
    assert cast.queries(lambda: clubmate.get(url)) == before
    enter(duel, game, game.first_id, game.second_id)
    assert records(club)[:2] == [("clubmate", 2, 1, 2, 1), ("outsider", 1, 1, 1, 0)]
    placings.reopen(duel)
    assert Placing.objects.count() == 2


def test_a_tournament_finishes_only_with_every_result_and_then_pairs_no_more(duel, game):
    with pytest.raises(Refused, match="table 1, missing"):
        placings.finish(duel)
    enter(duel, game, 1, 0), placings.finish(duel)
    with pytest.raises(Refused, match="has finished"):
        draft(duel)


def test_a_deleted_players_results_stay_without_their_name(clubmate, duel, game):
    clubmate.post(game.get_absolute_url(), {"first": 2, "second": 2, "seen": 0})
    (exported,) = dict(registry.export(clubmate.user))["tournaments.json"]["games"]
    assert exported["reports"][0]["victory_points"] == [2, 2]
    registry.close(clubmate.user), registry.delete(clubmate.user)
    rows = sheets.rows(Progress(duel.event))
    assert [(str(row.player), row.record.points, row.dropped) for row in rows] == [
        ("A former player", 1, True),
        ("outsider", 1, False),
    ]
    assert Report.objects.get().by is None


def test_a_tournaments_rows_come_back_from_a_backup_as_they_were(hall):
    rules.change(hall, 0, draw=1.5)
    entrants.fix_table(hall, hall.event.players.first(), 4)
    one, other = play(hall).pairings.exclude(second=None)
    enter(hall, one, "-0.25", "9999999999.99")
    results.enter(hall, other.pk, None, other.reports.last().pk)
    seating.unseat(hall, 1, other.round.version, other.first)
    placings.finish(hall)
    Round.objects.update(clock_used=timedelta(days=1, microseconds=5))
    before, models = (
        stored("tournaments"),
        (Report, AnnulledGame, Pairing, Round, Placing, Entrant, Tournament),
    )
    saved = {model: list(tables.lines(model)) for model in models}
    for model in models:
        model.objects.all().delete()
    for model in reversed(models):
        tables.fill(model, list(tables.fields(model)), saved[model])
    assert all(before.values())
    assert stored("tournaments") == before
