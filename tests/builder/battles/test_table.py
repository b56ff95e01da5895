import pytest
from django.utils import timezone

from builder.battles import services
from builder.battles.models import Battle
from tests.support.cast import now, text_of
from tests.support.lists import army, evaluate, fleet, pick

EA = "ea-third-age"


def played(document, *marks):
    """Marks are (card number, track, boxes)."""
    play = evaluate(document).play({})
    cards = list(play.cards.values())
    for number, track, step in marks:
        play.mark(cards[number].key, track, step)
    return play, cards


@pytest.mark.parametrize(
    ("marks", "states", "points"),
    [
        ({"damage": 37}, (), "0"),
        ({"damage": 38}, ("Crippled",), "5"),
        ({"damage": 38, "crew": 48}, ("Crippled", "Skeleton crew"), "5"),
        ({"withdrawn": 1}, ("Withdrawn",), "5"),
        ({"damage": 99}, ("Destroyed",), "20"),
        ({"crew": 62}, ("Adrift",), "20"),
        ({"lost": 1}, ("Beacon lost",), "20"),
        ({"damage": 38, "surrendered": 1}, ("Crippled", "Surrendered"), "40"),
        ({f"{EA}/aurora": 4}, (), "0"),
    ],
)
def test_an_omega_concedes_by_its_worst_state(marks, states, points):
    play, cards = played(
        fleet(EA, f"{EA}/omega", hyperspace=True), *((0, *m) for m in marks.items())
    )
    assert (play.status(cards[0]).states, play.score()[0][1]) == (states, points)


@pytest.mark.parametrize(
    ("lost", "points"), [((2, 1, 0), "0"), ((2, 2, 0), "3"), ((2, 0, 2), "0"), ((4, 4, 4), "9")]
)
def test_bought_wings_are_pooled_by_type(lost, points):
    wings = fleet(EA, f"{EA}/aurora", f"{EA}/aurora", f"{EA}/badger")
    play, _ = played(wings, *((n, "flights", flights) for n, flights in enumerate(lost)))
    assert play.score()[0][1] == points


def test_a_beacon_check_follows_the_turn_and_the_damage():
    marks = (0, "fired", 1), (0, "acted", 1), (0, "damage", 38)
    play, cards = played(fleet(EA, f"{EA}/omega", hyperspace=True), *marks)
    assert play.status(cards[0]).remarks[0][1].startswith("6+ on a d6 (17%)")
    play.advance()
    assert play.status(cards[0]).remarks[0][1].startswith("4+ on a d6 (50%)")
    play, cards = played(fleet("shadows", "shadows/scout", hyperspace=True))
    assert play.status(cards[0]).remarks == ()


@pytest.mark.parametrize(
    ("options", "score"), [({}, "0 + Ancients"), ({"victory_points": 90}, "90")]
)
def test_an_ancient_scores_only_what_the_players_entered(options, score):
    play, _ = played(fleet("ancients", pick("ancients/lordship", **options)), (0, "damage", 150))
    assert play.score()[0][1] == score


def test_taps_are_saved_once_undone_in_order_and_never_touch_the_list(owner, narn):
    url = owner.post("/play/", {"a": narn.get_absolute_url()}).url
    owner.edit(narn, op="remove", id="flag")
    battle = Battle.objects.get()

    def tap(**form):
        response = owner.post(f"{url}edit/", form, headers={"HX-Request": "true"})
        last = services.latest(battle)
        return response.status_code, last.state if last else {}

    hit = {"op": "mark", "card": "flag.1", "track": "damage", "step": 5}
    assert tap(**hit, key="a") == tap(**hit, key="a") == (200, {"flag.1:damage": 5})
    assert tap(op="next") == (200, {"flag.1:damage": 5, "turns": 1})
    assert tap(op="undo", key="b") == tap(op="undo", key="b") == (200, {"flag.1:damage": 5})
    assert tap(**{**hit, "card": "nothing"})[0] == 422
    assert [tap(op="undo"), tap(op="undo")] == [(200, {}), (422, {})]
    assert now(narn).revision.number == 2
    assert "G'Tok" in owner.read(url)


def test_play_goes_back_to_a_game_under_way_with_the_same_list(owner, narn):
    def play():
        return owner.post("/play/", {"a": narn.get_absolute_url()}).url

    first = play()
    owner.post(f"{first}edit/", {"op": "next"})
    assert play() == first
    assert "Back to your game" in owner.read(first)
    second = owner.post(f"{first}again/").url
    assert play() == second != first
    assert ("Turn 2" in owner.read(first), "Turn 1" in owner.read(second)) == (True, True)
    Battle.objects.update(updated_at=timezone.now() - services.SITTING)
    third = play()
    owner.edit(narn, op="remove", id="flag")
    assert len({first, second, third, play()}) == 4


def test_a_game_has_its_lists_calculators_and_reminders_at_hand(owner, outsider):
    url = owner.post("/play/", {"a": "/examples/gothic/imperial-patrol/"}).url
    assert all(part in owner.read(url) for part in ("Boarding odds", "Emergency fire"))
    assert "the target is captured" in owner.read(f"{url}?tool=boarding")
    assert outsider.get(f"{url}?tool=boarding").status_code == 404


def matchup(person, first, second):
    pair = {
        side: person.start(one).get_absolute_url() for side, one in (("a", first), ("b", second))
    }
    return person.get("/matchup/", pair)


def test_a_fleet_matchup_gives_initiative_and_the_points_on_offer(owner):
    narn = fleet("narn", "narn/gquan", "narn/shokos", "narn/frazi")
    rows = matchup(owner, narn, fleet("gaim", "gaim/shaakak")).context["report"].tables[0].rows
    assert rows == (
        ("Initiative", "+2", "+3 (-3 with no queen left)"),
        ("Victory points on offer", "29", "20"),
    )


@pytest.mark.parametrize(
    ("controls", "defences"),
    [
        (("medium", "medium"), ("Medium", "Medium")),
        (("high", "low"), ("Overwhelming", "None")),
        (("low", "medium"), ("Low", "High")),
    ],
)
def test_air_defence_follows_the_difference_in_air_control(owner, controls, defences):
    report = matchup(owner, *(army(air_control=one) for one in controls)).context["report"]
    assert report.tables[0].rows == (("Air defence", *defences),)


def test_a_matchup_needs_one_game(owner):
    assert "two lists of the same game" in text_of(matchup(owner, army(), fleet("narn")))


def test_undo_in_a_stale_tab_asks_before_undoing_another_tabs_move(owner, narn):
    url = owner.post("/play/", {"a": narn.get_absolute_url()}).url

    def tap(**form):
        return owner.post(f"{url}edit/", form, headers={"HX-Request": "true"})

    tap(op="next", tab="a", revision=0)
    assert "Undid: Turn 2" in text_of(tap(op="undo", tab="a", revision=0))
    tap(op="next", tab="b", revision=0, stage="1.0")
    response = tap(op="undo", tab="a", revision=0)
    assert response.status_code == 409
    assert services.latest(Battle.objects.get()).summary == "Turn 2"
    tap(do=response.context["question"].choices[0].query, tab="a")
    assert services.latest(Battle.objects.get()) is None


def test_two_tabs_that_both_end_a_turn_end_only_that_one(owner, narn):
    url = owner.post("/play/", {"a": narn.get_absolute_url()}).url
    form = {"op": "next", "stage": "1.0", "revision": 0}
    statuses = [
        owner.post(f"{url}edit/", {**form, "tab": tab}, headers={"HX-Request": "true"}).status_code
        for tab in "aab"
    ]
    assert statuses == [200, 200, 422]
    assert services.latest(Battle.objects.get()).summary == "Turn 3"


def test_a_fleets_own_counters_are_saved_and_undone_like_any_mark(owner):
    url = owner.post("/play/", {"a": "/examples/vargr/deneb-task-force/"}).url
    owner.post(f"{url}edit/", {"op": "act", "card": "points", "action": "gain-10"})
    owner.post(f"{url}edit/", {"op": "act", "card": "guerrillas", "action": "add"})
    assert "Guerrilla unit 1" in text_of(owner.get(url))

    owner.post(f"{url}edit/", {"op": "undo"})
    page = owner.get(url).context
    assert "guerrillas-1" not in page["play"].cards
    assert page["panels"][0].remarks == (("Points", "10"),)
