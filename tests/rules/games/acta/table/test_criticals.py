import pytest

from rules.engine.limits import Refused
from tests.support.acta import EA, alone, choices, dice, order, repair, stats, suffer

#: Each row's damage and crew, in the table's order. Rolled losses are asked for afterwards.
LOSSES = "00 10 21 31  01 11 03 34  01 00 22 34  02 03 13 24  01 00 43 44 00 00"


def test_each_critical_adds_its_own_losses():
    def losses(number):
        _, ship = alone()
        ship.act("critical", critical=number)
        return f"{ship['damage']}{ship['crew']}"

    assert [losses(n) for n in choices(alone()[1], "critical").values()] == LOSSES.split()


@pytest.mark.parametrize(("times", "lost"), [(0, (0, 0)), (2, (6, 8)), (4, (12, 16))])
def test_a_multiplier_covers_the_extra_damage_and_crew(times, lost):
    _, ship = alone()
    suffer(ship, "Reactor Explosion", times=times)

    assert (ship["damage"], ship["crew"]) == lost
    assert ship.remarks["No special actions"] == "Reactor Explosion"


def test_rolled_losses_are_asked_for_and_multiplied():
    _, ship = alone()
    suffer(ship, "Reactor Implosion", times=2)
    assert "critical" not in ship.actions
    with pytest.raises(Refused, match="2d6 damage and 4d6 crew"):
        ship.act("critical-losses", damage=13, crew=10)
    ship.act("critical-losses", damage=7, crew=10)

    assert (ship["damage"], ship["crew"], "critical" in ship.actions) == (14, 20, True)


def test_only_the_worst_loss_of_speed_counts_and_it_follows_the_halving():
    _, ship = alone()
    suffer(ship, "Power Relays Destroyed", "Thrusters Damaged", "Capacitors Damaged")
    assert stats(ship) == {"Speed": "5"}
    ship.act("hit", damage=37)
    assert stats(ship) == {"Speed": "1.5"}
    suffer(ship, "Fuel Systems Ruptured")
    assert stats(ship) == {"Speed": "0"}


def test_losses_of_attack_dice_add_up():
    _, ship = alone(f"{EA}/olympus")
    suffer(ship, "Capacitors Damaged", *["Targeting Systems Damaged"] * 2)

    assert dice(ship) == "3 1 1 1 0"
    assert ship.remarks["Criticals"] == (
        "Capacitors Damaged (speed -2, AD -1); Targeting Systems Damaged ×2 (AD -1)"
    )


def test_the_arc_that_is_out_is_asked_for_and_comes_back_with_the_repair():
    table, ship = alone(f"{EA}/olympus")
    suffer(ship, "Catastrophic Ammunition Explosion")
    assert list(choices(ship, "arc")) == ["Fore", "Port", "Starboard", "Turret"]
    assert ship.act("arc", which=3) == "Turret is out"
    assert ("arc" in ship.actions, dice(ship)) == (False, "6 4 4 Out Out")
    table.to(2)
    repair(ship, "Catastrophic Ammunition Explosion")
    assert ("arc" in ship.actions, dice(ship)) == (False, "6 4 4 4 2")
    table.to(3)
    suffer(ship, "Weapons Control", "Weapons Offline", "Power Fluctuations")
    assert dice(ship.mark("weapon.1")) == "6 Out 4 4 2"
    assert ship.remarks["May fire"].endswith("each needs 4+ to fire")


def test_with_two_arcs_out_a_repair_asks_which_is_back():
    table, ship = alone(f"{EA}/olympus")
    suffer(ship, "Catastrophic Ammunition Explosion", "Weapons Control")
    ship.act("arc", which=0)
    ship.act("arc", which=2)
    assert ship.remarks["Arcs out"] == "Fore, Starboard"
    table.to(2)
    repair(ship, "Catastrophic Ammunition Explosion")
    assert list(choices(ship, "arc")) == ["Fore", "Starboard"]

    assert (ship.act("arc", which=0), dice(ship)) == ("Fore is back", "6 4 Out 4 2")


def test_a_trait_that_is_out_does_nothing():
    _, ship = alone()
    suffer(ship, "Power Feedback")
    ship.mark("trait.2")
    with pytest.raises(Refused, match="Its Jump Engine is out"):
        order(ship, "Initiate Jump Point")
    ship.mark("traits-taken").mark("trait.1")
    assert "intercept" not in ship.actions


def test_damage_control_skips_new_and_vital_criticals_and_is_tried_once():
    table, ship = alone()
    suffer(ship, "Fire", "Weapons Control")
    assert (ship.remarks["Damage control"], "repair" in ship.actions) == ("from next turn", False)
    table.to(2)
    suffer(ship, "Fire", "Thrusters Damaged")
    assert (ship.remarks["Damage control"], list(choices(ship, "repair"))) == (
        "5+ on a d6",
        ["Fire"],
    )
    assert repair(ship, "Fire", passed=0) == "failed to repair Fire"
    assert (ship["critical.fire"], "repair" in ship.actions) == (2, False)
    table.to(3)
    repair(ship, "Thrusters Damaged")
    assert (stats(ship), ship["damage"]) == ({}, 5)


@pytest.mark.parametrize(
    ("entry", "names", "crew", "roll"),
    [
        (f"{EA}/omega", ["Multiple Fires"], 0, "6+ on a d6, with fires -1"),
        (f"{EA}/omega", ["Multiple Fires"] * 2, 0, "cannot pass, with fires -2"),
        (f"{EA}/omega", ["Fire"], 46, "cannot pass, with skeleton crew -2"),
        (f"{EA}/omega", ["Fire", "Engineering"], 0, "none, after Engineering"),
        ("isa/white-star", ["Fire"], 7, "3+ on a d6, with Self-Repairing +1"),
        ("vree/xill", ["Fire"], 0, "4+ on a d6"),
    ],
)
def test_the_damage_control_roll_has_its_modifiers(entry, names, crew, roll):
    table, ship = alone(entry)
    suffer(ship.mark("crew", crew), *names)
    table.to(2)

    assert ship.remarks["Damage control"] == roll


def test_all_hands_add_two_and_repair_each_old_critical():
    table, ship = alone()
    suffer(ship, "Fire", "Fire")
    table.to(2)
    order(ship, "All Hands on Deck")
    repair(ship, "Fire")
    assert ship.remarks["Damage control"] == "3+ on a d6, with All Hands +2"
    repair(ship, "Fire")
    assert "Criticals" not in ship.remarks


def test_a_hull_breach_takes_troops_and_this_turns_damage_control():
    table, ship = alone()
    suffer(ship, "Fire")
    table.to(2)
    suffer(ship, "Hull Breach")
    assert (stats(ship), "repair" in ship.actions) == ({"Troops": "2"}, False)
    table.to(3)
    assert "repair" in ship.actions


def test_the_first_ones_have_no_crew_criticals_and_shed_the_rest_after_the_next_turn():
    table, ship = alone("vorlon/frigate")
    suffer(ship, "Weapons Control")
    ship.mark("arc.F")
    table.to(2)
    assert (len(choices(ship, "critical")), dice(ship)) == (18, "Out")
    assert not {"repair", "send-troops"} & set(ship.actions)
    table.to(3)
    assert (dice(ship), ship["arc.F"], ship.remarks) == ("4", 0, {})
