import re

import pytest
from django.utils import timezone

from builder.battles.models import Battle, Side
from builder.battles.services.storage import put_list
from builder.events.models import Event, Submission
from builder.events.services.submissions import evaluate_submission
from builder.notices import agenda
from builder.tournaments.services import battles, placings, results, rounds, seating
from builder.tournaments.services.games import game_of
from rules.engine.limits import Refused
from tests.support.cast import now, text_of
from tests.support.lists import fleet
from tests.support.tournaments import enter


@pytest.fixture
def handed_in(duel, clubmate, rival):
    """Each player's submissions, for the formats Raid and Siege."""
    formats = [duel.event.formats.create(name=name) for name in ("Raid", "Siege")]
    return {
        person: [
            Submission.objects.create(
                player=person.user.players.get(),
                format=one,
                revision=now(
                    person.start(
                        fleet("vree", "vree/xill", name=f"{person.user} {one}", notes="plan")
                    )
                ).revision,
            )
            for one in formats
        ]
        for person in (clubmate, rival)
    }


def post(person, game, path, **form):
    return text_of(person.post(f"{game.get_absolute_url()}{path}/", form, follow=True))


def sees_siege(person, game):
    page = person.read(game.get_absolute_url())
    return "<bdi>Siege" in page.replace("Play <bdi>Siege", "")


def test_a_choice_is_hidden_until_both_have_chosen_and_then_stands(
    owner, clubmate, rival, game, handed_in
):
    post(clubmate, game, "list", submission=handed_in[clubmate][1].pk)
    assert [sees_siege(one, game) for one in (clubmate, rival, owner)] == [True, False, False]
    assert "has not yet chosen" in post(clubmate, game, "battle")
    assert "Choose one of" in post(rival, game, "list", submission=handed_in[clubmate][0].pk)
    post(rival, game, "list", submission=handed_in[rival][0].pk)
    assert sees_siege(rival, game)
    assert "choice stands" in post(rival, game, "list", submission=handed_in[rival][1].pk)


def test_no_list_is_chosen_while_the_game_has_a_result(clubmate, rival, duel, game, handed_in):
    url = game.get_absolute_url()
    for person in (clubmate, rival):
        person.post(url, {"first": 9, "second": 2, "seen": game_of(game).last_report})
    page = clubmate.read(url)
    assert "Both players agree" in page
    assert ("Play <bdi>" in page, "chose no list" in page) == (False, True)
    assert "too late" in post(clubmate, game, "list", submission=handed_in[clubmate][1].pk)
    results.enter(duel, game.pk, None, game_of(game).last_report)
    assert "Play <bdi>" in clubmate.read(url)


def test_a_choice_follows_a_list_that_is_handed_in_again(clubmate, game, handed_in):
    raid, siege = handed_in[clubmate]
    post(clubmate, game, "list", submission=siege.pk)
    Submission.objects.filter(pk=siege.pk).update(status="replaced")
    new = siege.player.submissions.create(format=siege.format, revision=raid.revision)
    assert f'href="{new.get_absolute_url()}"' in clubmate.read(game.get_absolute_url())


def test_the_organiser_can_show_the_choices_early(clubmate, rival, duel, game, handed_in):
    post(clubmate, game, "list", submission=handed_in[clubmate][1].pk)
    rounds.show_lists(duel, 1)
    assert sees_siege(rival, game)


@pytest.fixture
def battle(clubmate, rival, duel, game, handed_in):
    rounds.describe(duel, 1, game.round.version, "", 90, handed_in[rival][1].format)
    post(clubmate, game, "battle"), post(rival, game, "battle")
    return Battle.objects.get()


def test_a_battle_shows_both_lists_to_its_players_and_nobody_else(owner, clubmate, battle):
    assert {side.title for side in battle.sides.all()} == {"clubmate Siege", "outsider Siege"}
    assert "plan" not in str([side.document for side in battle.sides.all()])
    assert owner.get(battle.get_absolute_url()).status_code == 404
    report = f"{battle.get_absolute_url()}report/"
    assert "once the event has revealed" in text_of(
        clubmate.post(report, {"shared": "yes"}, follow=True)
    )
    assert not Battle.objects.get().report_token
    Event.objects.update(revealed_at=timezone.now())
    clubmate.post(report, {"shared": "yes"})
    assert Battle.objects.get().report_token


def test_a_finished_battle_reports_for_both(
    clubmate, rival, game, battle, django_capture_on_commit_callbacks
):
    for person in (clubmate, rival):
        assert game_of(game).state == "missing"
        with django_capture_on_commit_callbacks(execute=True):
            person.post(f"{battle.get_absolute_url()}result/", {"first": 3, "second": 10.5})
    assert (game_of(game).state, game_of(game).summary) == ("agreed", f"{game.second} won 10.5–3")


def test_an_annulled_games_battle_still_keeps_its_lists_hidden(duel, game, battle):
    enter(duel, game, 1, 0)
    results.enter(duel, game.pk, None, game_of(game).last_report)
    rounds.discard(duel, 1, duel.event.rounds.get().version)
    with pytest.raises(Refused, match="once the event has revealed"):
        battles.check_sharing(battle)


def test_an_empty_list_that_stops_the_battle_is_named_by_its_player(clubmate, rival, duel, game):
    rival.user.players.get().submissions.create(
        format=duel.event.formats.create(name="Raid"),
        revision=now(rival.start(fleet("vree"))).revision,
    )
    assert "outsider's list has nothing to put" in post(clubmate, game, "battle")
    with pytest.raises(Refused, match=r"^This list has nothing"):
        put_list(Side(player="clubmate"), evaluate_submission(Submission.objects.get()))


@pytest.mark.parametrize("how", ["discarded", "paired again"])
def test_a_battle_unpaired_before_any_report_waits_for_the_reveal(duel, game, battle, how):
    seen = duel.event.rounds.get().version
    if how == "discarded":
        rounds.discard(duel, 1, seen)
    else:
        seating.seat(duel, 1, seen, game.first, None)
    with pytest.raises(Refused, match="once the event has revealed"):
        battles.check_sharing(battle)
    Event.objects.update(revealed_at=timezone.now())
    battles.check_sharing(battle)


def test_a_finished_tournament_asks_for_no_list_and_shows_its_podium(
    clubmate, duel, game, handed_in
):
    Submission.objects.update(status="returned")
    enter(duel, game, 1, 0)
    projector = f"{duel.event.get_absolute_url()}projector/"
    assert "Your Raid list was returned" in [one.title for one in agenda.items(clubmate.user)]
    assert "Podium" not in clubmate.read(projector)
    placings.finish(duel)
    assert agenda.items(clubmate.user) == []
    assert "Podium" in clubmate.read(projector)


def test_building_a_list_is_the_main_button_only_until_the_reveal(clubmate, duel):
    duel.event.formats.create(name="Raid")
    main = re.compile(r'class="primary"[^>]*>Build a list')
    assert main.search(clubmate.read(duel.event.get_absolute_url()))
    Event.objects.update(revealed_at=timezone.now())
    assert not main.search(clubmate.read(duel.event.get_absolute_url()))


def test_an_events_dates_are_written_like_all_others(duel):
    assert duel.event.local_deadline == "1 Jan 2999, 00:00 (UTC)"
