import pytest

from rules.engine.limits import Refused
from tests.support.lists import bundled, document, evaluate, pick


class Game:
    """Two like ships. Play is rebuilt from its state at each step, as the site does it."""

    def __init__(self, race="imperial", **changes):
        options = {"fighter_squadrons": 5, "launch_rate": 2, "torpedoes": 3, "boarding_parties": 1}
        options |= {"ram": 3, **changes}
        self.fleet = evaluate(document("gothic", pick("ship", 2, **options), race=race))
        self.play = self.fleet.play({})
        self.key, self.sister = self.play.cards

    def to(self, turn, phase):
        while (self.play.turn, self.play.phase) != (turn, phase):
            assert self.play.turn <= turn
            self.play.advance()
            self.play = self.fleet.play(self.play.state)
        return self

    def act(self, *actions):
        for action in actions:
            self.play.act(self.key, action)
            self.play = self.fleet.play(self.play.state)

    def refuses(self, action, reason):
        before = dict(self.play.state)
        assert action not in dict(self.status.actions)
        with pytest.raises(Refused, match=reason):
            self.act(action)
        assert self.play.state == before

    @property
    def status(self):
        return self.play.status(self.play.card(self.key))

    @property
    def remarks(self):
        return dict(self.status.remarks)


@pytest.fixture
def game():
    return Game()


def test_a_turn_has_nine_phases(game):
    said = [game.play.advance() for _ in range(9)]
    assert (said[0], said[-1]) == ("Turn 1, launch fighters", "Turn 2, orders")


def test_fighters_launch_and_land_in_their_phases_and_within_the_rates(game):
    game.refuses("launch", "only in the launch fighters phase")
    game.to(1, "Launch fighters").act("launch", "launch")
    game.refuses("launch", "no more this turn")
    game.refuses("order", "only in the orders phase")
    game.refuses("land", "only in the land fighters phase")
    assert "launch" in dict(game.play.status(game.play.card(game.sister)).actions)
    game.to(1, "Land fighters").act("land")
    game.refuses("land", "no more this turn")
    assert game.remarks["Fighters"] == "3 ready, 1 in flight, 0 lost"


def test_the_order_doubles_both_rates_for_one_turn(game):
    game.act("order")
    game.to(1, "Launch fighters").act(*["launch"] * 4)
    game.refuses("launch", "no more this turn")
    game.to(1, "Land fighters").act("land", "land")
    game.refuses("land", "no more this turn")
    assert game.status.states == ("Launch Fighters order",)
    game.to(2, "Land fighters").act("land")
    game.refuses("land", "no more this turn")


def test_a_squadron_that_lands_in_turn_four_launches_in_turn_six(game):
    for turn, launches in ((1, 2), (2, 2), (3, 1)):
        game.to(turn, "Launch fighters").act(*["launch"] * launches)
    game.to(4, "Land fighters").act("land")
    assert game.remarks["Reloading"] == "1 squadron, ready in turn 6"
    game.to(5, "Launch fighters").refuses("launch", "no squadron ready")
    game.to(6, "Launch fighters").act("launch")
    assert game.remarks == {"Fighters": "0 ready, 5 in flight, 0 lost"}


def test_a_lost_squadron_neither_lands_nor_launches_again(game):
    game.to(1, "Launch fighters").act("launch", "lose")
    game.to(1, "Land fighters").refuses("land", "no squadron in flight")
    game.play.mark(game.key, "squadrons", 1)
    game.to(2, "Launch fighters").act("launch")
    assert game.remarks["Fighters"] == "2 ready, 1 in flight, 2 lost"
    assert dict(game.play.score())["Squadrons lost"] == "2"


def test_a_swarm_weakens_after_its_second_move_and_each_later_one(game):
    game.refuses("torpedoes", "shooting or torpedoes phase")
    game.to(1, "Shooting").act("torpedoes")
    game.refuses("torpedoes", "this turn")
    moments = [(1, "End"), (2, "Torpedoes"), (2, "Ramming"), (3, "Ramming"), (4, "Ramming")]
    seen = [game.to(*moment).remarks.get("Swarm of turn 1") for moment in moments]
    assert seen == ["Strength 3", "Strength 3", "Strength 2", "Strength 1", None]


def test_each_swarm_is_weakened_or_removed_by_itself(game):
    game.to(1, "Torpedoes").act("torpedoes")
    game.to(2, "Torpedoes").act("torpedoes", "weaken-2", "remove-1")
    game.refuses("weaken-1", "cannot be done")
    assert game.to(2, "End").status.remarks[1:] == (("Swarm of turn 2", "Strength 2"),)


def test_a_destroyed_ship_launches_nothing_but_its_ordnance_flies_on(game):
    game.to(1, "Launch fighters").act("launch")
    game.to(1, "Shooting").act("torpedoes")
    game.play.mark(game.key, "hits", 1)
    game.to(2, "Launch fighters").refuses("launch", "out of the battle")
    assert list(dict(game.status.actions)) == ["lose", "weaken-1", "remove-1"]
    assert game.play.score()[0] == ("Ships in action", "1 of 2")


@pytest.mark.parametrize(("race", "state"), [("chaos", "Captured"), ("tyranid", "Dead hulk")])
def test_a_ship_is_lost_with_its_last_party(race, state):
    game = Game(race)
    game.play.mark(game.key, "parties", 1)
    assert (game.status.states, game.status.out) == ((state,), True)


def test_a_ship_has_one_order_which_ends_with_the_turn(game):
    game.act("order", "ahead")
    assert game.status.states == ("All Ahead Full order",)
    assert game.remarks["Ram value"].startswith("4 ")
    game.to(1, "Launch fighters").refuses("brace", "only in the orders phase")
    game.to(2, "Orders")
    assert game.status.states == ()
    game.act("brace")
    assert game.remarks["If rammed"] == "1 less damage"
    game.act("brace")
    assert game.status.states == ()


def test_a_prize_costs_a_party_and_never_the_last():
    game = Game(boarding_parties=2)
    game.refuses("claim", "only in the boarding phase")
    game.to(1, "Boarding").act("claim")
    game.refuses("claim", "no party to spare")
    assert (dict(game.play.score())["Prizes held"], game.status.out) == ("1", False)
    game.act("lose-prize")
    game.refuses("lose-prize", "has no prize")
    assert game.play.marked(game.play.card(game.key), "parties") == 1


def test_tyranids_neither_claim_prizes_nor_are_retaken():
    game = Game("tyranid", boarding_parties=2).to(1, "Boarding")
    game.refuses("claim", "cannot be done")
    game.play.mark(game.key, "parties", 2)
    game.refuses("retaken", "cannot be done")


def test_a_retaken_ship_stays_out_of_the_battle_even_with_a_party_aboard(game):
    game.play.mark(game.key, "parties", 1)
    assert dict(game.play.score())["Ships captured"] == "1"
    game.act("retaken")
    game.play.mark(game.key, "parties", -1)
    assert (game.status.states, game.status.out) == (("Retaken",), True)
    assert dict(game.play.score())["Ships captured"] == "0"


def test_a_ship_with_no_parties_can_be_captured_and_left_a_hulk():
    game = Game(boarding_parties=0).to(1, "Boarding")
    game.act("overrun")
    assert game.status.states == ("Captured",)
    game.act("hulk")
    assert (game.status.states, game.status.out) == (("Dead hulk",), True)


def test_only_an_eldar_fleet_keeps_the_wind(game):
    eldar = Game("eldar").play
    assert "72.2%" in next(eldar.panels()).remarks[0][1]
    eldar.act("wind", "2")
    assert next(eldar.panels()).remarks == (("Blows from", "the far edge"),)
    for play, action in ((eldar, "5"), (game.play, "2")):
        with pytest.raises(Refused):
            play.act("wind", action)


def test_a_game_under_version_1_keeps_its_marks_and_its_one_order(game):
    state = {f"{game.key}:order": 1, f"{game.sister}:parties": 1}
    play = bundled("gothic-1").evaluate(game.fleet.force.roster).play(state)
    first, second = map(play.status, play.cards.values())
    assert (first.states, second.states) == (("Launch Fighters order",), ("Captured",))
    assert list(dict(first.actions)) == ["order"]
