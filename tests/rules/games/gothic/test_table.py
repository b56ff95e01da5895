import pytest

from rules.engine.limits import Refused
from rules.games.gothic.swarms import MOST_SWARMS
from tests.support.lists import bundled, document, evaluate, pick
from tests.support.tabletop import Tabletop


def two_ships(race="imperial", **changes):
    options = {"fighter_squadrons": 5, "launch_rate": 2, "torpedoes": 3, "boarding_parties": 1}
    options |= {"ram": 3, **changes}
    game = Tabletop(evaluate(document("gothic", pick("ship", 2, **options), race=race)))
    return game, game.units[0]


def refuses(ship, action, reason):
    with pytest.raises(Refused, match=reason):
        ship.act(action)


def swarms(ship):
    return [text for label, text in ship.lines if label == "Swarm"]


def test_a_turn_has_nine_phases():
    phases = two_ships()[0].layout.phases
    assert (len(phases), phases[:2]) == (9, ("Orders", "Launch fighters"))


def test_fighters_launch_and_land_in_their_phases_and_within_the_rates():
    game, ship = two_ships()
    refuses(ship, "launch", "cannot do that now")
    game.to(1, "Launch fighters")
    assert ship.actions == {"launch": "Launch a squadron (2 left)"}
    assert ship.act("launch", "launch") == "launched a squadron, 2 in flight"
    refuses(ship, "launch", "no more this turn")
    game.units[1].act("launch")
    game.to(1, "Land fighters")
    assert ship.act("land") == "landed a squadron, ready in turn 3"
    refuses(ship, "land", "no more this turn")
    assert ship.remarks["Fighters"] == "3 ready, 1 in flight, 0 lost"


def test_the_order_doubles_both_rates_for_one_turn():
    game, ship = two_ships()
    ship.act("order")
    for turn, phase, action, times in (
        (1, "Launch fighters", "launch", 4),
        (1, "Land fighters", "land", 2),
        (2, "Land fighters", "land", 1),
    ):
        game.to(turn, phase)
        ship.act(*[action] * times)
        refuses(ship, action, "no more this turn")
        assert ship.states == ["Launch Fighters order"] * (turn == 1)


def test_a_squadron_that_lands_in_turn_four_launches_in_turn_six():
    game, ship = two_ships()
    for turn, launches in ((1, 2), (2, 2), (3, 1)):
        game.to(turn, "Launch fighters")
        ship.act(*["launch"] * launches)
    game.to(4, "Land fighters")
    ship.act("land")
    assert ship.remarks["Reloading"] == "1 squadron, ready in turn 6"
    game.to(5, "Launch fighters")
    assert ship.remarks["Reloading"] == "1 squadron, ready in turn 6"
    refuses(ship, "launch", "No squadron is ready")
    game.to(6, "Launch fighters")
    ship.act("launch")
    assert ship.remarks == {"Fighters": "0 ready, 5 in flight, 0 lost"}


def test_a_lost_squadron_neither_lands_nor_launches_again():
    game, ship = two_ships()
    game.to(1, "Launch fighters")
    ship.act("launch", "lose")
    game.to(1, "Land fighters")
    refuses(ship, "land", "No squadron is in flight")
    ship.mark("squadrons")
    game.to(2, "Launch fighters")
    ship.act("launch")
    assert ship.remarks["Fighters"] == "2 ready, 1 in flight, 2 lost"
    assert (game.figures["Squadrons lost"], game.figures["Squadrons in flight"]) == ("2", "1")


def test_a_swarm_weakens_after_its_second_move_and_each_later_one():
    game, ship = two_ships()
    assert "torpedoes" not in ship.actions
    game.to(1, "Shooting")
    ship.act("torpedoes")
    refuses(ship, "torpedoes", "this turn")
    seen = []
    for moment in (1, "End"), (2, "Torpedoes"), (2, "Ramming"), (3, "Ramming"), (4, "Ramming"):
        game.to(*moment)
        seen += swarms(ship) or [None]
    assert seen == [*(f"strength {left}, of turn 1" for left in (3, 3, 2, 1)), None]


def test_a_ship_can_launch_torpedoes_every_turn():
    game, ship = two_ships()
    for turn in range(1, 8):
        game.to(turn, "Shooting")
        ship.act("torpedoes")
    assert sorted(swarms(ship)) == [
        f"strength {left}, of turn {turn}" for left, turn in ((1, 4), (2, 5), (3, 6), (3, 7))
    ]


def test_one_swarm_too_many_is_refused_and_replaces_none():
    game, ship = two_ships(torpedoes=20)
    for turn in range(1, MOST_SWARMS + 1):
        game.to(turn, "Shooting")
        ship.act("torpedoes")
    game.to(MOST_SWARMS + 1, "Shooting")
    refuses(ship, "torpedoes", "12 swarms at most")


def test_each_swarm_is_weakened_or_removed_by_itself():
    game, ship = two_ships()
    for turn in (1, 2):
        game.to(turn, "Torpedoes")
        ship.act("torpedoes")
    assert ship.act("weaken-swarm-2") == "the swarm of turn 2 is at strength 2"
    ship.act("remove-swarm-1")
    game.to(2, "End")
    assert swarms(ship) == ["strength 2, of turn 2"]
    assert list(ship.actions.values()) == ["Weaken swarm of turn 2", "Remove swarm of turn 2"]


def test_a_destroyed_ship_launches_nothing_but_its_ordnance_flies_on():
    game, ship = two_ships()
    for phase, action in (("Launch fighters", "launch"), ("Shooting", "torpedoes")):
        game.to(1, phase)
        ship.act(action)
    ship.mark("crippled").mark("hits")
    game.to(2, "Launch fighters")
    assert list(ship.actions) == ["lose", "weaken-swarm-1", "remove-swarm-1"]
    assert (ship.states, ship.fate) == (["Destroyed"], "lost")
    assert game.figures["Ships in action"] == "1 of 2"


@pytest.mark.parametrize(("race", "state"), [("chaos", "Captured"), ("tyranid", "Dead hulk")])
def test_a_ship_is_lost_with_its_last_party(race, state):
    ship = two_ships(race)[1].mark("parties")
    assert (ship.states, ship.fate) == ([state], "lost")


def test_a_ship_has_one_order_which_ends_with_the_turn():
    game, ship = two_ships()
    ship.act("order", "ahead", "ahead")
    assert ship.states == ["All Ahead Full order"]
    assert ship.remarks["Ram value"].startswith("4 ")
    game.to(1, "Launch fighters")
    assert "brace" not in ship.actions
    game.to(2)
    assert ship.states == []
    ship.act("brace")
    assert ship.remarks["If rammed"] == "1 less damage"
    ship.act("cancel-brace")
    assert ship.states == []


def test_a_prize_costs_a_party_and_never_the_last():
    game, ship = two_ships(boarding_parties=2)
    assert "claim" not in ship.actions
    game.to(1, "Boarding")
    ship.act("claim")
    refuses(ship, "claim", "no party to spare")
    assert (game.figures["Prizes held"], ship.remarks["Holds"], ship.fate) == ("1", "1 prize", "")
    ship.act("lose-prize")
    assert (list(ship.actions), ship["parties"]) == (["claim"], 1)


def test_tyranids_neither_claim_prizes_nor_are_retaken():
    game, ship = two_ships("tyranid", boarding_parties=2)
    game.to(1, "Boarding")
    assert ship.actions == ship.mark("parties", 2).actions == {}


def test_a_retaken_ship_stays_out_of_the_battle_but_is_not_lost():
    game, ship = two_ships()
    ship.mark("parties")
    assert game.figures["Ships captured"] == "1"
    ship.act("retaken")
    ship.mark("parties", -1)
    assert (ship.states, ship.fate, game.figures["Ships captured"]) == (["Retaken"], "out", "0")


@pytest.mark.parametrize("fate", ["hulk", "retaken"])
def test_the_button_that_reverses_a_prizes_fate_is_not_where_a_second_tap_lands(fate):
    _, ship = two_ships()
    ship.mark("parties").act(fate)
    places = {one.key: one.place for one in ship.unit.actions if one.key in ship.actions}
    assert places[f"not-{fate}"] == "folded"


def test_a_ship_with_no_parties_can_be_captured_and_left_a_hulk():
    game, ship = two_ships(boarding_parties=0)
    game.to(1, "Boarding")
    ship.act("overrun")
    assert ship.states == ["Captured"]
    ship.act("hulk")
    assert (ship.states, ship.fate) == (["Dead hulk"], "lost")
    ship.act("not-overrun")
    assert (ship.states, ship.fate) == ([], "")


def test_only_an_eldar_fleet_keeps_the_wind():
    wind = two_ships("eldar")[0]["wind"]
    assert "72.2%" in wind.remarks["You choose on"]
    wind.mark("edge", 2)
    assert (wind.unit.counter["edge"].choices[wind["edge"]], wind.lines) == (
        "From the far edge",
        [],
    )
    assert "wind" not in two_ships()[0].layout.unit


def test_a_campaign_keeps_damage_and_lost_squadrons_but_not_shields():
    assert two_ships(shields=2)[1].lasting == ["hits", "squadrons", "crippled"]


def test_a_game_under_version_1_has_its_one_order():
    game = Tabletop(bundled("gothic-1").evaluate(two_ships()[0].evaluation.force.roster))
    assert list(game.units[0].actions) == ["order"]
