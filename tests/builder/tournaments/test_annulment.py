import pytest

from builder.events.models import Event
from builder.tournaments import account_data, limits
from builder.tournaments.models import AnnulledGame, Report, Round
from builder.tournaments.services import records, results, rounds, seating
from builder.tournaments.services.games import game_of
from builder.tournaments.services.progress import Progress
from rules.engine.limits import Refused
from tests.support.cast import text_of
from tests.support.tournaments import enter, next_round, play


def clear(access, game):
    results.enter(access, game.pk, None, game_of(game).last_report)


def discard(access, number):
    rounds.discard(access, number, access.event.rounds.get(number=number).version)


def test_a_cleared_game_is_paired_anew_and_only_organisers_see_its_log(owner, clubmate, duel, game):
    enter(duel, game, 12, 3)
    clear(duel, game)
    late = duel.event.players.create(name="Late")
    seating.seat(duel, 1, game.round.version, game.first, late)
    assert game.round.pairings.get(table=1).players == [game.first, late]
    assert not any(one.reports for one in Progress(duel.event).games_in(game.round))
    page = text_of(owner.get(game.round.get_absolute_url()))
    assert "Round 1, table 1:" in page
    assert f"{game.first} won 12–3" in page
    assert "Annulled" not in text_of(clubmate.get(game.round.get_absolute_url()))


def test_a_round_is_discarded_only_once_every_result_is_cleared(hall):
    one, other = play(hall).pairings.exclude(second=None)
    clear(hall, one)
    with pytest.raises(Refused, match=f"^{other} has been reported.*Clear the result"):
        discard(hall, 1)
    assert not AnnulledGame.objects.exists()
    clear(hall, other)
    discard(hall, 1)
    assert not Round.objects.exists()
    assert [kept.reports.count() for kept in AnnulledGame.objects.all()] == [2, 2]
    assert records.is_paired(one.first)


def test_a_wrong_semi_final_is_corrected_after_the_final_was_reported(hall):
    play(hall)
    semi = play(hall, cut=4).pairings.first()
    clear(hall, play(hall).pairings.get())
    discard(hall, 3)
    enter(hall, semi, semi.first_id, semi.second_id)
    assert max(semi.players, key=lambda one: one.pk) in next_round(hall).pairings.get().players


def test_an_annulled_game_is_downloaded_and_goes_with_its_event(owner, clubmate, duel, game):
    enter(duel, game, 12, 3)
    clear(duel, game)
    discard(duel, 1)
    (kept,) = dict(account_data.export(clubmate.user))["tournaments.json"]["games"]
    assert (kept["state"], kept["reports"][0]["victory_points"]) == ("annulled", [12, 3])
    owner.post(f"/events/{duel.event.pk}/delete/", {})
    assert not Event.objects.exists()
    assert not Report.objects.exists()


def test_annulling_past_the_limit_is_refused_and_loses_nothing(hall, monkeypatch):
    monkeypatch.setattr(limits, "ANNULLED_GAMES", 1)
    for one in play(hall).pairings.exclude(second=None):
        clear(hall, one)
    with pytest.raises(Refused, match="1 annulled game"):
        discard(hall, 1)
    assert Report.objects.exclude(pairing=None).count() == 4
