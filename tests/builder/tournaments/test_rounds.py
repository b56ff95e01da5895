from datetime import timedelta

import pytest
from django.utils import timezone

from builder.events.models import Player
from builder.tournaments import limits
from builder.tournaments.engine import swiss
from builder.tournaments.models import Pairing, Round
from builder.tournaments.services import entrants, queries, rounds, rules, seating
from builder.tournaments.services.progress import Progress
from builder.tournaments.services.warnings import warnings
from rules.engine.limits import Refused, TooLarge
from tests.support.cast import text_of
from tests.support.interleaving import before_the_write
from tests.support.tournaments import draft, enter, next_round, play


def post(person, access, path, **form):
    return text_of(person.post(f"/events/{access.event.pk}/{path}", form, follow=True))


def pairs(made):
    return {frozenset(str(player)[-1] for player in one.players) for one in made.pairings.all()}


def seated(made):
    return sorted(player for pair in pairs(made) for player in pair)


def walk_in(access, number):
    return access.event.players.get(name=f"Walk-in {number}")


def seat(access, player, opponent, table=None):
    last = access.event.rounds.last()
    other = opponent and walk_in(access, opponent)
    seating.seat(access, last.number, last.version, walk_in(access, player), other, table)
    return access.event.rounds.last()


def test_pairing_while_another_organiser_does_makes_one_round(owner, hall):
    with before_the_write("events_event", lambda: draft(hall)):
        post(owner, hall, "rounds/pair/", number=1)
    assert (Round.objects.count(), Pairing.objects.count()) == (1, 3)


def test_the_stored_seed_gives_the_same_pairing_again(hall):
    made = draft(hall)
    again = swiss.pair(list(Progress(hall.event).contenders(1).values()), made.seed)
    assert set(again) == set(made.pairings.values_list("first", "second"))


def test_a_draft_is_for_organisers_alone(owner, clubmate, duel):
    made, root = draft(duel), duel.event.get_absolute_url()
    for path in ("rounds/1/", "rounds/1/pairings.pdf", "rounds/1/clock/"):
        assert clubmate.get(root + path).status_code == 404
    for path in ("rounds/", "standings/", f"games/{made.pairings.get().pk}/", "rounds/now/"):
        assert "outsider" not in clubmate.read(root + path)
    assert "outsider" not in owner.read(f"{root}projector/")
    assert queries.current_games(clubmate.user) == []
    post(owner, duel, "rounds/1/details/", publish=1, seen=made.version, scenario="Raid", minutes=9)
    assert "Round 1 · <bdi>Raid" in clubmate.read(root)
    assert "You play <bdi>outsider" in clubmate.read(root)
    (now,) = queries.current_games(clubmate.user)
    assert (str(now.opponent), now.game.pairing.table) == ("outsider", 1)


def test_a_draft_that_was_changed_unseen_is_neither_published_nor_discarded(owner, hall):
    seen = draft(hall).version
    seat(hall, 1, 2)
    for path, form in ("act", {"action": "discard"}), ("details", {"publish": 1, "minutes": 120}):
        assert "changed meanwhile" in post(owner, hall, f"rounds/1/{path}/", seen=seen, **form)
    assert Round.objects.get().published_at is None


def test_pairing_with_results_open_names_them_and_then_goes_on(owner, hall):
    done, waiting = next_round(hall).pairings.exclude(second=None)
    enter(hall, done, 1, 0)
    page = post(owner, hall, "rounds/pair/", number=2)
    assert (str(waiting) in page, str(done) in page, Round.objects.count()) == (True, False, 1)
    assert "Earlier results are still open" in post(owner, hall, "rounds/pair/", number=2, anyway=1)
    enter(hall, waiting, 1, 0)
    page = owner.read(f"/events/{hall.event.pk}/rounds/")
    assert f"since this draft was paired: {waiting}." in page


def test_five_players_meet_each_other_once_and_each_has_one_bye(hall):
    rules.change(hall, 0, system="round-robin")
    assert len(set().union(*(pairs(play(hall)) for _ in range(5)))) == 15
    with pytest.raises(Refused, match="Everyone has met"):
        draft(hall)


def test_changing_a_game_pairs_those_left_over_and_warns(hall):
    draft(hall)
    seat(hall, 1, 2), seat(hall, 3, 4)
    made = seat(hall, 1, 3, table=2)
    assert pairs(made) == {frozenset("13"), frozenset("24"), frozenset("5")}
    assert [one.table for one in made.pairings.all()] == [1, 2, None]
    assert made.pairings.get(table=2).first == walk_in(hall, 1)
    rounds.publish(hall, 1, made.version)
    draft(hall, anyway=True)
    seat(hall, 1, 3)
    made = seat(hall, 2, 4)
    entrants.set_dropped(hall, walk_in(hall, 4), True)
    said = " ".join(warnings(Progress(hall.event), made))
    assert said.count("is a rematch") == 2
    assert "Walk-in 5 has already had a bye" in said
    assert "Walk-in 4 is paired, but has dropped" in said


def test_a_late_player_takes_the_bye_but_a_reported_game_stays(hall):
    made = next_round(hall)
    resting = str(made.pairings.get(second=None).first)[-1]
    hall.event.players.create(name="Walk-in 6")
    assert "Not paired in this round: Walk-in 6." in warnings(Progress(hall.event), made)
    assert seat(hall, 6, resting).pairings.last().table == 3
    enter(hall, made.pairings.last(), 1, 0)
    with pytest.raises(Refused, match="has been reported"):
        seat(hall, 6, None)


def test_players_drop_and_return_but_not_each_other(clubmate, rival, duel):
    duel.event.players.create(name="Walk-in 1")
    path = f"field/{clubmate.user.players.get().pk}/"
    assert "Only the club's organisers" in post(rival, duel, path, dropped="yes")
    post(clubmate, duel, path, dropped="yes")
    assert seated(play(duel)) == ["1", "r"]
    post(clubmate, duel, path, dropped="no")
    assert seated(play(duel)) == ["1", "e", "r"]


def test_only_those_who_take_part_and_have_checked_in_are_paired(hall):
    Player.objects.exclude(name="Walk-in 5").update(checked_in_at=timezone.now())
    Player.objects.filter(name="Walk-in 4").update(state="waiting")
    made = draft(hall)
    assert seated(made) == ["1", "2", "3"]
    assert warnings(Progress(hall.event), made) == ["Not checked in, so not paired: Walk-in 5."]
    entrants.set_dropped(hall, walk_in(hall, 5), False)
    assert len(Progress(hall.event).present) == 4


def test_clubmates_are_apart_in_round_one_and_a_fixed_table_is_kept(hall):
    Player.objects.filter(name="Walk-in 5").delete()
    for number, team in enumerate(["Narn Club", "narn  club", "B", "B"], 1):
        Player.objects.filter(name=f"Walk-in {number}").update(team=team)
    entrants.fix_table(hall, walk_in(hall, 1), 7)
    with pytest.raises(Refused, match="already kept for Walk-in 1"):
        entrants.fix_table(hall, walk_in(hall, 2), 7)
    for _ in range(8):
        made = draft(hall)
        assert frozenset("12") not in pairs(made)
        assert walk_in(hall, 1) in made.pairings.get(table=7).players
        rounds.discard(hall, 1, made.version)


def test_a_cut_has_byes_and_no_draws_and_ranks_by_how_far_each_got(hall):
    play(hall)
    seeds = [row.record.player for row in Progress(hall.event).standings]
    semis = next_round(hall, cut=3)
    game, bye = semis.pairings.all()
    assert (str(semis), bye.first_id) == ("Semi-finals", seeds[0])
    with pytest.raises(Refused, match="cannot be drawn"):
        enter(hall, game, 2, 2)
    with pytest.raises(Refused, match="needs a result"):
        draft(hall, anyway=True)
    enter(hall, game, 0, 1)
    final = next_round(hall).pairings.get()
    with pytest.raises(Refused, match="paired from this winner"):
        enter(hall, game, 1, 0)
    enter(hall, final, 0, 1)
    ranked = [row.record.player for row in Progress(hall.event).standings]
    assert ranked == [game.second_id, seeds[0], game.first_id, *seeds[3:]]
    with pytest.raises(Refused, match="no further round"):
        draft(hall)


def test_the_clock_runs_and_pauses_by_the_servers_time(owner, hall):
    seen = next_round(hall).version
    for _ in range(2):
        assert "meanwhile" not in post(owner, hall, "rounds/1/act/", action="start", seen=seen)
    Round.objects.update(clock_started_at=timezone.now() - timedelta(minutes=30))
    page = post(owner, hall, "rounds/1/act/", action="pause", seen=Round.objects.get().version)
    assert ("Paused" in page, "data-seconds-left" in page) == (True, False)
    assert Round.objects.get().seconds_left == pytest.approx(90 * 60, abs=20)


def test_a_stale_scenario_is_kept_in_the_form_and_not_saved(owner, hall):
    seen = draft(hall).version
    post(owner, hall, "rounds/1/details/", seen=seen, scenario="Ambush", minutes=90)
    page = post(owner, hall, "rounds/1/details/", seen=seen, scenario="Blockade", minutes=90)
    assert Round.objects.get().scenario == "Ambush"
    assert "changed meanwhile" in page
    assert 'value="Blockade"' in page


def test_a_field_past_the_limit_is_refused(hall, monkeypatch):
    monkeypatch.setattr(limits, "PAIRED_PLAYERS", 4)
    with pytest.raises(TooLarge, match="4 players, not 5"):
        draft(hall)


def test_an_event_is_deleted_with_a_draft_but_not_with_a_published_round(owner, hall):
    made = next_round(hall)
    assert "published rounds" in post(owner, hall, "delete/")
    rounds.discard(hall, 1, made.version)
    draft(hall)
    post(owner, hall, "delete/")
    assert not Round.objects.exists()
