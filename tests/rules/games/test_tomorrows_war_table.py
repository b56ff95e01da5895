import pytest

from tests.support.lists import army, evaluate, pick
from tests.support.tabletop import Tabletop


def table(*selections):
    return Tabletop(evaluate(army(*selections)))


def test_the_army_counts_its_losses_and_leaves_support_out_of_them():
    game = table("leader", pick("infantry", 2, figures=4), "vehicle", "salvo/light-mortar")
    _, first, second, tank, salvo = game.units
    first.mark("figures", 4)
    second.mark("figures").mark("pinned")
    tank.mark("lost")
    salvo.mark("uses")

    assert game.figures == {
        "Units in action": "2 of 4",
        "Figures lost": "5 of 9",
        "Vehicles lost": "1 of 1",
        "Pinned": "1",
    }
    assert [unit.fate for unit in game.units] == ["", "lost", "", "lost", "out"]
    assert (second.lasting, salvo.lasting) == (["figures"], [])


@pytest.mark.parametrize(
    ("options", "shift", "shown"),
    [
        ({"morale": "d8"}, -1, "d6, from d8"),
        ({"morale": "d8"}, 2, "d12, from d8"),
        ({"morale": "d8"}, -3, "below d6, from d8"),
        ({"morale": "d12"}, 1, "above d12, from d12"),
        ({}, -1, "1 die down"),
        ({}, 2, "2 dice up"),
    ],
)
def test_a_shift_changes_the_morale_die_if_one_was_entered(options, shift, shown):
    (unit,) = table(pick("infantry", **options)).units
    assert unit.mark("shift", shift).remarks == {"Morale now": shown}


def test_a_strikes_pinning_and_shift_end_with_the_turn():
    game = table(pick("infantry", morale="d10"))
    unit = game.units[0].mark("pinned").mark("shift", -1).mark("lasting-shift", -1)
    assert (unit.states, unit.remarks["Morale now"]) == (["Pinned"], "d6, from d10")
    game.to(2)
    assert (unit.states, unit.remarks["Morale now"]) == ([], "d8, from d10")


def test_a_dropship_stays_for_three_turns_and_a_reinforcement_arrives():
    game = table(pick("infantry", reinforcement=True), "dropship")
    unit, dropship = game.units
    assert (unit.states, unit.mark("arrived").states) == (["Yet to arrive"], [])
    game.to(2)
    dropship.mark("flight")
    assert [game.to(turn).units[1].fate for turn in (3, 4, 5)] == ["", "", "out"]
