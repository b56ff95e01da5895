"""A remedy offers only what would work."""

import pytest

from rules.engine.protocol import Restrictions
from tests.support.lists import army, codes, evaluate, fleet, pick

FIREBOLTS = pick("ea-crusade/omega", 1, "ea-crusade/firebolt")


def problem(code, list_file, restrictions=None):
    [found] = [p for p in evaluate(list_file, restrictions).verdict.problems if p.code == code]
    return found


@pytest.mark.parametrize(
    ("list_file", "remedy"),
    [
        (
            fleet("isa", "isa/nolotar", pick("narn/katoc", 2), points=1),
            "Remove one skirmish purchase from your own fleet, or raise the limit to 2.",
        ),
        (
            fleet("isa", pick("isa/nolotar", 2), "narn/katoc", points=1),
            "Remove one skirmish purchase from the allies, or raise the limit to 2.",
        ),
        (
            fleet("ea-crusade", FIREBOLTS, level="battle", points=1),
            "Remove one battle purchase, or one batch of Firebolt Starfury Flight swaps, "
            "or raise the limit to 2.",
        ),
        (
            fleet("narn", pick("narn/kabintak", 32), level="patrol", points=999),
            "Remove one armageddon purchase.",
        ),
    ],
)
def test_a_fleet_over_budget_is_told_what_to_remove(list_file, remedy):
    assert problem("over-budget", list_file).remedy == remedy


@pytest.mark.parametrize(
    ("code", "list_file", "remedy"),
    [
        ("over-budget", fleet("narn", "narn/gquan"), "Remove one battle purchase."),
        ("not-in-service", fleet("narn", "narn/gquan"), "Remove it."),
        ("over-budget", army("dropship"), "Remove 99 points."),
    ],
)
def test_a_setting_that_an_event_locks_is_no_remedy(code, list_file, remedy):
    locked = {"points": 1, "year": 2100} if list_file["game"] == "acta" else {"points": 1}
    assert problem(code, list_file, Restrictions(settings=locked)).remedy == remedy


@pytest.mark.parametrize(
    ("code", "list_file", "locked", "remedy"),
    [
        ("not-in-fleet", fleet("narn", "vree/xill"), {"fleet": "narn"}, "Remove it."),
        ("not-in-fleet", fleet("league", "narn/gquan"), {"fleet": "league"}, "Remove it."),
        ("tech-level", army(pick("cram", tech_level=2)), {"tech_level": 1}, "Lower it to 1."),
        (
            "allies-over-budget",
            fleet("isa", "narn/katoc", pick("narn/frazi", 3), level="battle"),
            {"trade_down": False},
            "Remove an allied ship, or choose smaller ones.",
        ),
    ],
)
def test_locking_a_setting_takes_it_out_of_the_remedy(code, list_file, locked, remedy):
    assert problem(code, list_file).remedy != remedy
    assert problem(code, list_file, Restrictions(settings=locked)).remedy == remedy


def test_units_are_held_back_only_if_there_are_enough():
    assert problem("support-share", army("leader", "infantry")).remedy == (
        "Add 20 points of support, or hold back units worth 14 points as reinforcements."
    )
    dear = army("leader", "infantry", tech_level=3, initiative="d12")
    assert problem("support-share", dear).remedy == "Add 120 points of support."


def test_a_higher_queen_is_suggested_only_if_there_is_one():
    assert problem("gaim-queens", fleet("gaim", pick("gaim/sluuka", 2))).remedy == (
        "Keep one of them."
    )
    assert "higher" in problem("gaim-queens", fleet("gaim", pick("gaim/shuuka", 2))).remedy


def test_a_wing_may_state_its_crew_quality():
    assert codes(fleet("narn", pick("narn/frazi", crew_quality=4))) == set()
