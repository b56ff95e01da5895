from fractions import Fraction

import pytest

from rules.games.gothic.leadership import passes
from tests.support.lists import document, evaluate, pick


def tools(race):
    fleet = evaluate(document("gothic", pick("ship", speed=20), race=race))
    return {tool.key: tool for tool in fleet.calculators()}


@pytest.mark.parametrize(("leadership", "ways"), [(2, 1), (5, 10), (7, 21), (8, 26), (12, 36)])
def test_a_leadership_test_is_two_dice_at_or_under(leadership, ways):
    assert passes(leadership) == Fraction(ways, 36)


@pytest.mark.parametrize(
    ("given", "values", "damage"),
    [
        ({}, "3 against 2", "4"),
        ({"rammer_ahead": True}, "4 against 2", "4"),
        ({"target_order": "ahead"}, "3 against 2", "4"),
        ({"target_order": "ahead", "front": True}, "3 against 3", "4"),
        ({"target_order": "brace", "front": True}, "3 against 2", "3"),
        ({"target_order": "brace", "to_target": 0}, "3 against 2", "0"),
    ],
)
def test_orders_change_a_ram(given, values, damage):
    usual = {"rammer": 3, "target": 2, "to_rammer": 2, "to_target": 4}
    report = tools("ork")["ramming"].report(usual | given)

    assert report.headline == f"Ram value {values}"
    assert dict(report.figures) == {"The rammer takes": "2", "The target takes": damage}


def test_a_ram_does_no_damage_that_the_player_has_not_entered():
    assert tools("ork")["ramming"].report({"rammer": 9}).figures == ()


def test_each_stretch_of_an_eldar_move_counts_by_its_heading():
    wind = tools("eldar")["wind"]
    given = {"into_percent": 50, "into_cm": 4, "with_percent": 200, "with_cm": 10}
    report = wind.report(given)

    assert report.headline == "7 of 20 cm left"
    assert [row[1:] for row in report.tables[0].rows] == [
        ("10 cm", "3.5 cm"),
        ("20 cm", "7 cm"),
        ("40 cm", "14 cm"),
    ]
    assert report.figures == (("You set the wind", "72.2% (13/18)"),)
    assert wind.report(given | {"across_cm": 8}).headline.endswith("a speed of 21 cm")
    assert "wind" not in tools("imperial")
