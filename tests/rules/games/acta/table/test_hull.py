import pytest

from rules.engine.limits import Refused
from tests.support.acta import EA, alone, order, stats, suffer


def test_an_unhurt_ship_shows_little():
    _, ship = alone()

    assert ship.counters == ["Damage", "Crew", "Moved", "Fired"]
    assert (ship.states, ship.remarks, stats(ship)) == ([], {}, {})


def test_damage_and_crew_are_one_entry():
    _, ship = alone()

    assert ship.act("hit", damage=5, crew=7) == "lost 5 damage and 7 crew"
    assert ship.act("hit", crew=1) == "lost 1 crew"
    assert (ship["damage"], ship["crew"]) == (5, 8)
    with pytest.raises(Refused, match="Enter the damage or crew"):
        ship.act("hit")


@pytest.mark.parametrize(
    ("entry", "damage", "changed"),
    [
        (f"{EA}/omega", 37, {}),
        (f"{EA}/omega", 38, {"Speed": "3.5"}),
        (f"{EA}/olympus", 14, {"Speed": "4", "Turn": "1/45°"}),
        ("isa/white-star", 7, {"Speed": "7.5", "Turn": "1/45°"}),
        ("shadows/scout", 18, {"Speed": "5", "Turn": "2/45°"}),
        ("vorlon/frigate", 19, {}),
    ],
)
def test_a_crippled_ship_is_slower_and_turns_less(entry, damage, changed):
    _, ship = alone(entry)
    ship.act("hit", damage=damage)

    assert (stats(ship), bool(ship["crippled"])) == (changed, bool(changed))
    assert ship.remarks.get("May fire") == ("one weapon in each arc" if changed else None)


def test_a_skeleton_crew_fires_one_system_and_takes_no_special_action():
    _, ship = alone(f"{EA}/poseidon")
    ship.act("hit", crew=90)

    assert (ship.states, stats(ship)) == (["Skeleton crew"], {"Troops": "5"})
    assert ship.remarks["May fire"] == "one weapon system"
    assert ship.remarks["No special actions"] == "skeleton crew"
    assert ship.remarks["Not working"] == "Command, Fleet Carrier"
    assert "special-action" not in ship.actions


def test_a_flight_computer_spares_a_skeleton_crew_all_but_its_troops_until_it_is_lost():
    _, ship = alone(f"{EA}/warlock")
    ship.act("hit", crew=67)

    assert (list(ship.remarks), stats(ship)) == (["Concedes"], {"Troops": "3"})
    suffer(ship, "Power Feedback")
    ship.mark("trait.2")
    assert ship.remarks["No special actions"] == "skeleton crew"


def test_a_ship_with_no_crew_drifts_at_half_speed():
    _, ship = alone()
    ship.act("hit", crew=99)

    assert (ship.states, ship.fate, stats(ship)["Troops"]) == (["Adrift"], "lost", "0")
    assert ship.remarks["Drifts"].startswith('3.5"')


@pytest.mark.parametrize(
    ("below", "roll", "state"),
    [
        (0, 6, "Adrift"),
        (1, 6, "Hulk"),
        (10, 1, "Hulk"),
        (10, 2, "Exploding"),
        (11, 6, "Exploding"),
        (17, 1, "Exploded"),
    ],
)
def test_a_stricken_ship_adds_the_damage_below_zero_to_its_roll(below, roll, state):
    _, ship = alone()
    ship.act("hit", damage=48 + below)
    assert (ship.states, ship.fate) == (["Stricken"], "lost")
    ship.act("stricken", roll=roll)

    assert ship.states == [state]
    assert ("Blast" in ship.remarks) == state.startswith("Explod")
    assert ("Drifts" in ship.remarks) == (state in ("Adrift", "Exploding"))
    assert not {"hit", "critical", "stricken"} & set(ship.actions)


@pytest.mark.parametrize(("entry", "blast"), [(f"{EA}/olympus", 9), (f"{EA}/omega", 15)])
def test_a_blast_is_half_the_starting_damage_up_to_fifteen(entry, blast):
    _, ship = alone(entry)
    ship.act("hit", damage=ship.unit.counter["damage"].boxes + 11)
    ship.act("stricken", "explode", roll=1)

    assert ship.remarks["Blast"] == f'{blast} AD against everything within 4"'


def test_moved_and_fired_clear_each_turn():
    table, ship = alone()
    ship.mark("moved")
    assert table["fleet"].remarks["Ships waiting"] == "0 to move, 1 to fire"
    ship.mark("fired")
    table.to(2)

    assert (ship["moved"], ship["fired"], table.layout.phases) == (0, 0, ())


def test_self_repair_is_once_a_turn_and_leaves_a_ship_crippled():
    _, ship = alone("isa/white-star")
    ship.act("hit", "self-repair", damage=7)

    assert (ship["damage"], ship.states) == (6, ["Crippled"])
    assert "self-repair" not in ship.actions


def test_a_vorlon_that_regenerates_mends_twice_as_much_and_drifts():
    _, ship = alone("vorlon/frigate")
    ship.act("hit", damage=9)
    order(ship, "Regenerate")
    ship.act("self-repair")

    assert (ship["damage"], list(ship.remarks)) == (5, ["Special action", "Drifts"])


def test_troops_fight_boarders_and_a_crewless_ship_is_captured():
    _, ship = alone()
    ship.mark("boarders", 3)
    assert (ship.states, ship.remarks["Boarders"]) == (["Boarded"], "3 against 4; each kills on 5+")
    with pytest.raises(Refused, match="only 4"):
        ship.act("boarding", troops=5)
    ship.act("boarding", boarders=1, troops=4)
    assert ship.remarks["Boarders"].startswith("2 unopposed")
    ship.act("hit", crew=62)
    assert ship.states == ["Adrift", "Captured"]


def test_a_skeleton_crews_losses_come_off_its_halved_troops():
    _, ship = alone("narn/gquan")
    ship.act("send-troops", troops=1)
    ship.act("hit", crew=66)
    assert stats(ship)["Troops"] == "3"
    ship.act("send-troops", troops=2)

    assert (stats(ship)["Troops"], ship["troops"]) == ("1", 3)
