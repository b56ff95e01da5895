import pytest

from builder.tournaments import limits
from builder.tournaments.models import Report
from builder.tournaments.services.games import game_of
from builder.tournaments.services.progress import Progress
from tests.support.cast import text_of
from tests.support.tournaments import enter, next_round


def send(person, game, first="", second="", **more):
    form = {"first": first, "second": second, "seen": game_of(game).last_report, **more}
    return text_of(person.post(game.get_absolute_url(), form, follow=True))


def points(access):
    return [row.record.points for row in Progress(access.event).standings]


def test_one_report_counts_until_the_opponent_disagrees(owner, clubmate, rival, duel, game):
    send(clubmate, game, 12, 7), send(clubmate, game, 12, 7, seen=0)
    assert (points(duel), Report.objects.count()) == ([3, 0], 1)
    assert "Agree: " in rival.read(game.get_absolute_url())
    assert "The players disagree" in send(rival, game, 7, 12, seen=0)
    assert points(duel) == [0, 0]
    assert "table 1: the players disagree" in owner.read(duel.event.get_absolute_url())
    assert "Both players agree" in send(rival, game, "12.0", 7)


def test_an_organisers_entry_settles_it_until_it_is_cleared(owner, clubmate, duel, game):
    send(clubmate, game, 12, 7), send(owner, game, 5, 5)
    assert "An organiser has entered" in send(clubmate, game, 12, 7)
    assert points(duel) == [1, 1]
    send(owner, game, clear="yes")
    assert points(duel) == [0, 0]
    send(clubmate, game, outcome="second-forfeits")
    assert [one.outcome for one in game.reports.all()] == ["first", "draw", "", "second-forfeits"]


@pytest.mark.parametrize("who", ["owner", "clubmate"])
def test_a_stale_form_shows_what_it_would_overwrite(request, clubmate, game, who):
    send(clubmate, game, 12, 7)
    page = send(request.getfixturevalue(who), game, 1, 23, seen=0)
    assert "reported meanwhile" in page
    assert "won 12–7" in page
    assert 'value="23"' in page
    assert f'name="seen" value="{Report.objects.get().pk}"' in page


@pytest.mark.parametrize("scores", [("", ""), (1, ""), ("x", 1), ("NaN", 1), ("1e30", 1)])
def test_a_score_that_is_no_score_is_refused(clubmate, game, scores):
    assert "error" in send(clubmate, game, *scores)
    assert not Report.objects.exists()


def test_reports_are_limited_but_never_the_organisers_by_a_players(
    owner, clubmate, game, monkeypatch
):
    monkeypatch.setattr(limits, "REPORTS", 1)
    send(clubmate, game, 1, 0)
    assert "can have 1 report" in send(clubmate, game, 2, 0)
    assert "won 3–0" in send(owner, game, 3, 0)


def test_an_agreed_result_is_the_organisers_to_change_after_the_round(clubmate, rival, duel, game):
    send(clubmate, game, 1, 0), send(rival, game, 1, 0), next_round(duel)
    assert "next round has begun" in send(rival, game, 0, 1)
    enter(duel, game, 0, 0)
    assert points(duel) == [1, 1]


def test_the_desk_saves_the_good_rows_and_keeps_the_others_typed(owner, hall):
    made = next_round(hall)
    good, bad = (one.pk for one in made.pairings.exclude(second=None))
    form = {f"{good}-first": 4, f"{good}-second": 0, f"{bad}-first": 77, f"{bad}-second": ""}
    form |= {f"{good}-seen": 0, f"{bad}-seen": 0}
    page = text_of(owner.post(f"{made.get_absolute_url()}scores/", form))
    assert Report.objects.get().pairing_id == good
    assert 'value="77"' in page
    assert "Give both players' victory points" in page


RULES = {"seen": 0, "system": "swiss", "minutes": 90, "win": 3, "draw": 1, "loss": 0}


def set_bands(owner, access, bands):
    form = {**RULES, "bye_victory_points": 0, "bands": bands}
    return text_of(owner.post(f"/events/{access.event.pk}/scoring/", form, follow=True))


def test_bands_score_past_games_anew_and_a_stale_form_does_not(owner, duel, game):
    enter(duel, game, 12, 7)
    set_bands(owner, duel, "5+\t13.5\t6.5\r\n\r\n0: 10–10")
    assert points(duel) == [13.5, 6.5]
    assert "changed meanwhile" in set_bands(owner, duel, "")
    assert points(duel) == [13.5, 6.5]


@pytest.mark.parametrize(
    ("bands", "cause"),
    [
        ("1: 2-0", "margin of 0"),
        ("0: 1-2", "winner's points come first"),
        ("0: 1-1\n0: 2-0", "Two bands"),
        ("0: 5-1\n3: 2-0", "scores less"),
        ("0-5 draw", "“0-5 draw”"),
    ],
)
def test_bad_bands_are_refused_with_the_cause(owner, hall, bands, cause):
    assert cause in set_bands(owner, hall, bands)
