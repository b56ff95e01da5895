import pytest

from rules.games.acta.table.figures import SCENARIOS
from tests.support.acta import EA, alone, conceded, repair, suffer, table_of
from tests.support.lists import bundled


def scored(table):
    return table.board.work_out(table.layout.scored)


@pytest.mark.parametrize(
    ("marks", "states", "points", "fate"),
    [
        ({"damage": 37}, [], "0", ""),
        ({"damage": 38}, ["Crippled"], "5", ""),
        ({"damage": 38, "crew": 48}, ["Crippled", "Skeleton crew"], "5", ""),
        ({"withdrawn": 1}, ["Withdrawn"], "5", "out"),
        ({"damage": 99}, ["Stricken"], "20", "lost"),
        ({"crew": 62}, ["Adrift"], "20", "lost"),
        ({"lost": 1}, ["Beacon lost"], "20", "lost"),
        ({"damage": 38, "surrendered": 1}, ["Crippled", "Surrendered"], "40", "lost"),
        ({"damage": 48, "surrendered": 1}, ["Stricken", "Surrendered"], "20", "lost"),
        ({f"{EA}/aurora": 4}, [], "0", ""),
    ],
)
def test_an_omega_concedes_by_its_worst_state(marks, states, points, fate):
    table, ship = alone(hyperspace=True)
    for mark in marks.items():
        ship.mark(*mark)

    assert (ship.states, conceded(table), ship.fate) == (states, points, fate)
    assert table.board.text(table.layout.conceded) == points


def test_disabled_engines_concede_in_full_until_they_are_repaired():
    table, ship = alone()
    suffer(ship, "Engines Disabled")
    assert conceded(table.to(2)) == "20"
    repair(ship, "Engines Disabled")
    assert conceded(table) == "0"


@pytest.mark.parametrize(
    ("lost", "points"), [((2, 1, 0), "0"), ((2, 2, 0), "3"), ((2, 0, 2), "0"), ((4, 4, 4), "9")]
)
def test_bought_wings_are_pooled_by_type(lost, points):
    table = table_of(EA, f"{EA}/aurora", f"{EA}/aurora", f"{EA}/badger")
    for wing, flights in zip(table.units, lost, strict=True):
        wing.mark("flights", flights)

    assert (conceded(table), table.units[0].states[0]) == (points, "Bought wing")


def test_dartfighters_that_crash_in_2232_yield_no_victory_points():
    table = table_of("dilgar", *["dilgar/thorun-dartfighter"] * 2, year=2232)
    first, second = table.units[:2]
    first.act("crash")
    first.mark("flights", first.unit.counter["flights"].boxes - 1)
    assert (conceded(table), first.actions) == ("0", {})
    second.mark("flights")
    assert conceded(table) == "3"


@pytest.mark.parametrize(
    ("flight", "year", "offered"),
    [("dartfighter", None, True), ("dartfighter", 2231, False), ("torpedofighter", 2232, False)],
)
def test_only_dartfighters_crash_and_in_no_other_year(flight, year, offered):
    wing = table_of("dilgar", f"dilgar/thorun-{flight}", year=year).units[0]
    assert ("crash" in wing.actions) is offered


def test_an_ancient_scores_the_figure_in_the_list():
    table, ship = alone("ancients/lordship", {"victory_points": 90})
    ship.mark("damage", 150)

    assert conceded(table) == "90"


def test_an_ancient_with_no_figure_takes_one_at_the_table():
    table, ship = alone("ancients/lordship")
    ship.mark("damage", 135)
    assert (conceded(table), "no figure" in ship.remarks["Concedes"]) == ("0 + Ancients", True)
    ship.mark("agreed", 90)
    assert conceded(table) == "23"


@pytest.mark.parametrize(
    ("scenario", "marks", "points"),
    [
        ("ambush-attacker", {"withdrawn": 1}, ("0", 0)),
        ("ambush-attacker", {"withdrawn": 1, "damage": 38}, ("5", 0)),
        ("ambush-defender", {"withdrawn": 1}, ("5", 0)),
        ("blockade-blockader", {"damage": 48}, ("0", 0)),
        ("blockade-runner", {"escaped": 1}, ("0", 20)),
        ("flee-to-jump-gate-defender", {"escaped": 1, "damage": 38}, ("5", 20)),
        ("recon-run-defender", {"scanned": 1}, ("10", 0)),
        ("recon-run-defender", {"scanned": 1, "damage": 48}, ("30", 0)),
    ],
)
def test_a_scenario_changes_what_ships_score(scenario, marks, points):
    table, ship = alone(scenario=scenario, level="raid")
    for mark in marks.items():
        ship.mark(*mark)

    assert (conceded(table), scored(table)) == points


@pytest.mark.parametrize(
    ("scenario", "points"),
    [("convoy-duty-defender", 7), ("space-superiority", 16), ("rescue", 11), ("planetfall", 11)],
)
def test_objectives_add_to_the_points_entered_by_hand(scenario, points):
    table, _ = alone(scenario=scenario)
    table["objectives"].mark("objective", 3).mark("points", 1)

    assert scored(table) == points


def test_the_scenarios_figures_are_those_of_the_rule_sets_texts():
    scenarios = {one.key: one.text for one in bundled("acta").catalogue.scenarios}

    assert {key for key, text in scenarios.items() if " turns" in text} == {
        key for key, one in SCENARIOS.items() if one.turns
    }
    for key, one in SCENARIOS.items():
        assert not one.turns or f"{one.turns} turns" in scenarios[key]
        assert not one.objective or f"with {one.objective[1]} more" in scenarios[key]
