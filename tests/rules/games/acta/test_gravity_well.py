from fractions import Fraction
from itertools import product

import pytest

from rules.engine.chances import exactly
from tests.support.lists import evaluate, fleet, pick
from tests.support.tabletop import Tabletop


def rescuers(**settings):
    ships = pick("narn/katoc", 3), "narn/gorith"
    return evaluate(fleet("narn", *ships, scenario="gravity-well", **settings))


@pytest.mark.parametrize(("alone", "helped"), [(1, 0), (0, 1), (2, 1), (1, 3)])
def test_search_odds_are_those_of_every_roll_counted_out(alone, helped):
    bonuses = [0] * alone + [1] * helped
    throws = list(product(range(1, 7), repeat=len(bonuses)))
    finds = sum(any(sum(pair) >= 6 for pair in zip(t, bonuses, strict=True)) for t in throws)
    report = rescuers().calculators()[0].report({"alone": alone, "helped": helped})

    assert report.figures[0][1] == exactly(Fraction(finds, len(throws)))


def test_one_ship_alone_takes_six_end_phases_on_average():
    (tool,) = rescuers().calculators()
    report = tool.report({"alone": 1})

    assert (report.figures[1][1], report.charts[0].bars[1][2]) == ("6", "30.6%")
    assert tool.report({"alone": 0}).figures == ()


def test_the_calculator_starts_from_the_ships_that_may_search():
    table = Tabletop(rescuers())
    _, second, third = (ship.mark("in-field") for ship in table.units[:3])
    second.mark("flight-near")
    third.mark("acted")

    assert [field.value for field in table.evaluation.calculators(table.board)[0].fields] == [1, 1]


def test_other_scenarios_have_no_search():
    assert evaluate(fleet("narn", "narn/katoc")).calculators() == ()
