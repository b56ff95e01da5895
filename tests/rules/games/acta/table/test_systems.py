"""Shields, interceptors, weapons that reload, and flights."""

import pytest

from rules.engine.limits import Refused
from rules.games.acta.table.figures import ADVANCED_RACKS, LIGHTNING_CANNON
from tests.support.acta import EA, OMEGA, alone, choices, dice, order, stats, table_of
from tests.support.lists import bundled, pick


def fly(ship, step, flights=1):
    return ship.act("flights", step=choices(ship, "flights")[step], flights=flights)


def test_shields_come_back_as_the_turn_ends_and_fail_when_crippled():
    table, ship = alone("abbai/bimith")
    ship.mark("shields", 9)
    table.to(2)
    assert ship["shields"] == 7
    order(ship, "Divert Auxiliary Power to Shields")
    table.to(3)
    assert ship["shields"] == 2
    ship.act("hit", damage=24)
    assert ("Shields" in ship.counters, ship.remarks["Not working"]) == (False, "Shields")


def test_shields_that_regenerate_by_dice_ask_for_the_roll():
    table, ship = alone("abbai/brivoki")
    ship.mark("shields", 20).act("regenerate-shields", roll=7)
    assert "regenerate-shields" not in ship.actions
    table.to(2)
    assert ship["shields"] == 13


def test_interceptors_show_both_readings_and_are_fresh_each_turn():
    table, ship = alone()
    ship.act("intercept", hits=2, dropped=1)
    assert ship.remarks["Interceptors"] == "2 dice; DFS: 4+, saladiin: 3+"
    ship.act("intercept", hits=1, dropped=1)
    assert ship.remarks["Interceptors"] == "1 die; DFS: 5+, saladiin: 6+"
    table.to(2)
    assert ship.remarks == {}
    ship.act("hit", damage=38)
    assert ship.remarks["Interceptors"] == "3 dice; DFS: 2+, saladiin: lost"


@pytest.mark.parametrize(
    ("entry", "damage", "row", "later"),
    [
        (f"{EA}/olympus", 0, 4, ["0", "2"]),
        ("narn/gquan", 0, 1, ["0", "0"]),
        (f"{EA}/warlock", 60, 3, ["0", "6"]),
    ],
)
def test_a_slow_weapon_misses_a_turn_and_a_single_shot_is_spent(entry, damage, row, later):
    table, ship = alone(entry)
    ship.mark("damage", damage).mark("fired")
    assert ship.counters[-1].endswith(" fired")
    ship.mark(f"shot.{row}")

    assert [table.to(turn) and dice(ship).split()[row] for turn in (2, 3)] == later
    assert ("Spent" in ship.remarks) == (later[1] == "0")


def test_an_advanced_rack_is_not_slow_on_a_sound_ship():
    assert alone(f"{EA}/warlock")[1].mark("fired").counters[-1] == "Fired"


@pytest.mark.parametrize("game", ["acta", "acta-1"])
@pytest.mark.parametrize(
    ("match", "words"), [(ADVANCED_RACKS, "racks are Slow"), (LIGHTNING_CANNON, "cannon fires")]
)
def test_the_ships_with_special_weapons_are_those_whose_cards_say_so(game, match, words):
    entries = bundled(game).catalogue.entries

    assert {e.key for e in entries if words in "".join(e.abilities)} == set(match.entries)


def test_a_lightning_cannon_costs_the_next_turn():
    table, ship = alone("isa/victory")
    ship.mark("shot.0")
    table.to(2)
    assert (ship.remarks["May fire"], stats(ship)) == ("nothing", {"Speed": "4", "Turn": "None"})
    table.to(3)
    assert ship.remarks == {}


def test_flights_are_launched_lost_and_recovered_one_a_turn():
    table, ship = alone()
    assert fly(ship, "Launch Aurora Starfury") == "launched 1 × Aurora Starfury"
    with pytest.raises(Refused, match="0 more this turn"):
        fly(ship, "Launch Aurora Starfury")
    table.to(2)
    order(ship, "Scramble! Scramble!")
    fly(ship, "Launch Aurora Starfury", 2)
    with pytest.raises(Refused, match="3 at most"):
        fly(ship, "Lose Aurora Starfury", 4)
    fly(ship, "Lose Aurora Starfury")
    table.to(3)
    fly(ship, "Recover Aurora Starfury")

    assert ship.remarks == {"Aurora Starfury flights": "2 aboard, 1 launched, 1 lost"}
    assert (ship[f"{EA}/aurora"], table.figures["Victory points conceded"]) == (1, "0")


def test_flights_lost_in_an_earlier_battle_are_neither_aboard_nor_launched():
    _, ship = alone()
    fly(ship.mark(f"{EA}/aurora", 2), "Launch Aurora Starfury")

    assert ship.remarks == {"Aurora Starfury flights": "1 aboard, 1 launched, 2 lost"}


def test_a_fleet_carrier_deploys_launches_many_and_saves_lost_flights():
    _, ship = alone(f"{EA}/poseidon")
    order(ship, "Scramble! Scramble!")
    for step, flights in (
        ("Deploy", 12),
        ("Launch", 10),
        ("Lose", 3),
        ("Save a lost", 1),
    ):
        fly(ship, f"{step} Aurora Starfury", flights)

    assert ship.remarks["Aurora Starfury flights"] == "3 aboard, 19 launched, 2 lost"


def test_flights_outlive_their_ship():
    _, ship = alone()
    fly(ship, "Launch Aurora Starfury")

    assert list(choices(ship.mark("damage", 48), "flights")) == ["Lose Aurora Starfury"]


def test_a_swapped_pod_takes_a_troop_and_a_carried_ship_starts_in_the_hangar():
    omega = table_of(EA, pick(OMEGA, 1, f"{EA}/breaching-pod")).units[0]
    scout = table_of("drakh", pick("drakh/macu-carrier", 1, "drakh/kamare-scout")).units[1]

    assert omega.unit.counter["troops"].boxes == 3
    assert (scout.states, scout.mark("launched").states) == (["In the hangar"], [])
