"""A Call to Arms' campaign figures, against sums done by hand."""

from dataclasses import replace
from itertools import cycle, repeat

import pytest

from rules.engine import listfile
from rules.engine.campaign import aftermath
from rules.engine.campaign.changes import Change, Entry
from rules.engine.campaign.orders import shortfall
from rules.engine.campaign.reports import Fight, Report, ShipReport
from rules.engine.campaign.setup import Place
from rules.engine.campaign.state import fold
from rules.engine.limits import Limits, Refused
from rules.games.acta.campaign.rules import ActaCampaign
from tests.support.lists import bundled, fleet, pick

WORLD, DOCKS = Place("world", "Quadrant 14", 10), Place("docks", "Docks", 1, trait="docks")
ROUTE = Place("route", "Trade route", trait="trade-route")
NARN = fleet(
    "narn",
    pick("narn/gquan", name="Flag"),
    pick("narn/katoc", name="Blade"),
    pick("narn/shokos", name="Twin"),
    pick("narn/frazi", name="Wing"),
)
CENTAURI = fleet(
    "centauri", pick("centauri/primus", name="Primus"), pick("centauri/vorchan", name="Talon")
)
FIRE, BRIDGE = "critical.fire", "critical.bridge-hit"


class War:
    def __init__(self, *lists, rolls=None, figures=None):
        self.rules = ActaCampaign(bundled("acta"))
        setup = replace(self.rules.setup, places=(WORLD, DOCKS, ROUTE), figures=figures or {})
        self.rules = ActaCampaign(bundled("acta"), setup, iter(rolls or repeat(1)).__next__)
        self.entries = []
        for player, one in enumerate(lists or (NARN, CENTAURI), 1):
            roster = listfile.parse(one, Limits())
            roster = replace(roster, settings={**roster.settings, **setup.start})
            self.add(*self.rules.join(player, roster, {"roll": bool(rolls)}))

    def add(self, *changes):
        self.entries.append(Entry(len(self.entries) + 1, 1, changes))
        self.state = fold(self.entries)

    def __getitem__(self, name):
        return next(ship for ship in self.state.ships.values() if ship.name == name)

    def mark(self, name, **marks):
        self.add(*(self[name].change("mark", key, n) for key, n in marks.items()))

    def rr(self, player):
        return self.state.fleets[player].balances["rr"]

    def orders(self, name=""):
        if name:
            return {one.key: one for one in self.rules.ship_orders(self.state, self[name])}
        return {one.key: one for one in self.rules.fleet_orders(self.state, self.state.fleets[1])}

    def fight(self, winner=0, place=None, settings=None, **ships):
        sides = [self.state.fleets[player].afloat for player in (1, 2)]
        brought = {ship.key: dict(+ship.marks) for side in sides for ship in side}
        fight = Fight((1, 2), sides, brought, place, settings or {})
        told = {
            self[name].key: replace(one, by={feat: self[by].key for feat, by in one.by.items()})
            for name, one in ships.items()
        }
        report = aftermath.checked(self.rules, fight, Report(winner, ships=told))
        self.add(*aftermath.changes(self.rules, self.state, fight, report))

    def dice(self, *names):
        return [self[name].tallies["experience"] for name in names]


def test_each_hull_is_a_ship_of_its_own_and_a_wing_has_no_crew_quality():
    ships = War().state.fleets[1].ships
    assert [one.name for one in ships] == ["Flag", "Blade", "Twin 1", "Twin 2", "Wing"]
    assert [one.tallies["crew_quality"] for one in ships] == [4, 4, 4, 4, 0]
    assert War().state.fleets[1].strength == 20 + 6 + 3 + 3


def test_crew_quality_is_rolled_on_its_table():
    rolls = [die for total in range(2, 13) for die in (total // 2, total - total // 2)]
    ships = War(fleet("narn", pick("narn/katoc", 11)), rolls=rolls).state.ships.values()
    assert [one.tallies["crew_quality"] for one in ships] == [2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6]


def test_crews_swap_once():
    war = War(rolls=cycle([1, 1, 6, 6]))
    given = {"first": war["Flag"].key, "second": war["Blade"].key}
    war.add(*war.orders()["swap-crews"].plan(given).changes)
    assert [war[name].tallies["crew_quality"] for name in ("Flag", "Blade")] == [6, 2]
    assert "swap-crews" not in war.orders()


@pytest.mark.parametrize(
    ("marks", "price"),
    [
        ({"damage": 5}, 1),
        ({"damage": 6}, 2),
        ({"damage": 56}, 12),
        ({"damage": 57}, 12 + 5),
        ({"crew": 8}, 1),
        ({"crew": 9, "troops": 1}, 2 + 1),
        ({FIRE: 2, BRIDGE: 1}, 2 + 2),
    ],
)
def test_repairs_are_priced_in_whole_blocks(marks, price):
    war = War()
    war.mark("Flag", **marks)
    assert war.orders("Flag")["repair"].plan({}).price == price


def test_space_docks_waive_the_extra_and_an_organisers_figure_counts():
    war = War(figures={"damage": 10})
    war.mark("Flag", damage=60)
    assert war.orders("Flag")["repair"].plan({}).price == 6 + 5
    war.add(Change("hold", 1, key="docks"))
    assert war.orders("Flag")["repair"].plan({}).price == 6


def test_overspending_is_explained():
    war = War()
    war.mark("Flag", damage=60)
    war.add(*war.rules.pay(1, 10, ""))
    assert shortfall(war.orders("Flag")["repair"].plan({}).changes, war.state, war.rules.setup) == (
        "That costs 17 RR (12 for 60 damage and 5 for being crippled), and the fleet has 10: "
        "7 short. Ask for less, or wait for more income."
    )


def test_high_command_mends_all_and_keeps_the_ship_for_two_turns():
    war = War()
    war.mark("Flag", damage=60, **{BRIDGE: 1})
    war.add(*war.orders("Flag")["high-command"].plan({}).changes)
    assert (war["Flag"].marks.total(), war.rr(1)) == (0, 0)
    for turn, away in ((2, True), (3, True), (4, False)):
        war.add(Change("step", key="battles", amount=turn))
        assert bool(war.rules.unfit(war["Flag"], war.state)) == away


@pytest.mark.parametrize(
    ("told", "dice"),
    [
        ({"Talon": ShipReport("lost", by={"lost": "Flag"})}, [2 + 1, 2]),
        ({"Talon": ShipReport("lost", by={"lost": "Blade"})}, [2, 2 + 2]),
        ({"Primus": ShipReport("lost", by={"lost": "Blade", "crippled": "Blade"})}, [2, 2 + 4]),
        ({"Primus": ShipReport("lost", by={"lost": "Flag", "crippled": "Blade"})}, [2 + 2, 2 + 2]),
        ({"Primus": ShipReport("surrendered", by={"lost": "Blade"})}, [2, 2 + 8]),
        ({"Talon": ShipReport(marks={"damage": 14}, by={"crippled": "Flag"})}, [2 + 0, 2]),
    ],
)
def test_kills_earn_dice_by_level(told, dice):
    war = War()
    war.fight(**told)
    assert war.dice("Flag", "Blade", "Wing") == [*dice, 0]


def test_flights_yield_nothing_and_hyperspace_gives_a_die_more():
    war = War()
    war.fight(None, settings={"hyperspace": True}, Wing=ShipReport("lost", by={"lost": "Talon"}))
    assert (war.dice("Flag", "Talon"), war.rr(1), war.rr(2)) == ([2, 2], 0, 0)


def test_falling_to_skeleton_crew_costs_dice_and_quality_once():
    war = War()
    for expected in ((0, 3), (1, 3)):
        war.fight(1, Flag=ShipReport(marks={"crew": 66}))
        assert (*war.dice("Flag"), war["Flag"].tallies["crew_quality"]) == expected


def test_a_crewless_ship_is_kept_only_after_a_win_and_rolls_a_new_crew():
    war = War()
    war.fight(Blade=ShipReport(marks={"crew": 27}), Talon=ShipReport(marks={"crew": 24}))
    assert (war["Blade"].fate, war["Talon"].fate) == ("", "lost")
    assert war["Blade"].tallies["crew_quality"] == 2
    assert war.rules.unfit(war["Blade"], war.state) == "No crew left"


def test_credit_for_what_did_not_happen_is_refused():
    with pytest.raises(Refused, match=r"Talon.*Crippled by"):
        War().fight(Talon=ShipReport(marks={"damage": 13}, by={"crippled": "Flag"}))


def test_a_capture_pays_its_winner_and_costs_its_holder_and_a_defence_pays_only_the_win():
    war = War()
    war.fight(1, WORLD)
    war.fight(1, WORLD)
    assert (war.rr(1), war.rr(2)) == (0, 5 + 10 + 5)
    war.fight(0, WORLD)
    assert (war.rr(1), war.rr(2), war.state.holders) == (5 + 10, 20 - 15, {"world": 1})


@pytest.mark.parametrize(("winner", "balances"), [(0, (5 + 15, -2)), (1, (-2, 5 + 10))])
def test_the_trade_route_pays_at_once_and_is_free_again(winner, balances):
    war = War()
    war.fight(winner, ROUTE)
    war.add(*war.rules.new_turn(war.state))
    assert ((war.rr(1), war.rr(2)), war.state.holders) == (balances, {})


def test_income_brings_flights_back_and_self_repair():
    war = War(NARN, fleet("isa", pick("isa/white-star", name="Star")))
    war.mark("Flag", damage=5, **{"narn/frazi": 2})
    war.mark("Star", damage=5)
    war.add(Change("hold", 1, key="world"))
    war.add(*(change for one in war.state.active for change in war.rules.income(war.state, one)))
    assert (war.rr(1), war.rr(2)) == (10 + 10, 10)
    assert (+war["Flag"].marks, +war["Star"].marks) == ({"damage": 5}, {})


def test_dice_train_once_a_turn_and_mend_unless_crippled():
    war = War()
    war.fight(Flag=ShipReport(marks={"damage": 20}), Blade=ShipReport(marks={"damage": 15}))
    for name, roll in (("Flag", 5), ("Blade", 4)):
        war.add(*war.orders(name)["train"].plan({"roll": roll}).changes)
    assert [war[name].tallies["crew_quality"] for name in ("Flag", "Blade")] == [5, 4]
    assert not {"train", "patch-up"} & set(war.orders("Blade"))
    war.add(*war.orders("Flag")["patch-up"].plan({"dice": 1, "total": 4}).changes)
    assert (war["Flag"].marks["damage"], war.dice("Flag")) == (20 - 12, [0])


def test_reinforcements_cost_their_level():
    order = War().orders()["reinforce"]
    entries = ("narn/shokos", "narn/katoc", "narn/varnic", "narn/gquan", "narn/bintak")
    assert [order.plan({"entry": one}).price for one in entries] == [3, 6, 12, 20, 30]
    with pytest.raises(Refused, match="on offer"):
        order.plan({"entry": "centauri/primus"})


def test_an_isa_roster_never_holds_over_one_battle_point_of_allies():
    war = War(fleet("isa", "isa/white-star", pick("narn/gquan", name="Ally")), CENTAURI)
    with pytest.raises(Refused, match=r"cannot take that.*[Aa]llies"):
        war.orders()["reinforce"].plan({"entry": "narn/katoc"})
    war.add(war["Ally"].change("fate", "lost"))
    assert war.orders()["reinforce"].plan({"entry": "narn/katoc"}).price == 6


@pytest.mark.parametrize(("die", "players", "count"), [(1, 2, 6), (3, 3, 8), (6, 5, 11)])
def test_targets_are_rolled_for_the_number_of_players(die, players, count):
    *targets, route = ActaCampaign(bundled("acta"), die=lambda: die).own_places(players)
    first = {1: ("Leisure world", 3), 3: ("Industrial world", 10), 6: ("Commerce world", 6)}
    assert (len({one.name for one in targets}), route.trait) == (count, "trade-route")
    assert (targets[0].name, targets[0].income) == first[die]


def test_every_scenario_is_in_the_rules():
    known = bundled("acta").catalogue.scenario
    assert all(key in known for one in ActaCampaign.scenarios for key in one.sides)


def test_ships_outlive_their_carrier():
    carrier = pick(
        "drakh/amu-mothership", 1, pick("drakh/riastor-heavy-raider", 2, name="Fang"), name="Amu"
    )
    war = War(fleet("drakh", carrier), CENTAURI)
    war.fight(Amu=ShipReport("lost"), **{"Fang 2": ShipReport(marks={"damage": 2})})
    evaluation = bundled("acta").evaluate(war.rules.roster(war.state.fleets[1]))
    assert evaluation.verdict.legal
    assert [card.key for card in evaluation.cards()] == [war["Fang 1"].key, war["Fang 2"].key]
    assert war["Fang 2"].marks == {"damage": 2}
