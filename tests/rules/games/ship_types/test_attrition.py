from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.limits import Refused
from rules.games.ship_types.attrition import losses
from tests.support.lists import document, evaluate, pick
from tests.support.tabletop import Tabletop


def work_out(*ships, lost=0, **given):
    evaluation = evaluate(document("ship-types", *ships))
    game = Tabletop(evaluation)
    for ship in game.units[:lost]:
        ship.mark("hull")
    return evaluation.calculators(game.board if lost else None)[0].report(given)


@pytest.mark.parametrize("needed", range(9))
def test_losses_are_those_of_every_roll_counted_out(needed):
    counted = Counter(
        sum(roll + bonus < needed for roll, bonus in zip(rolls, (0, 0, 1, 1), strict=True))
        for rolls in product(range(1, 7), repeat=4)
    )

    assert losses({0: 2, 1: 2}, needed, 6) == [Fraction(counted[n], 6**4) for n in range(5)]


def test_cruisers_and_scouts_add_one_and_fighters_do_not_roll():
    report = work_out("dn", "cv", "ca", "sc", safe="1, 2, 4+", range=3)

    assert report.headline == "At range 3, expect to lose 1.67 of 4 ships"
    assert dict(report.figures) == {"All arrive": "11.1% (1/9)", "None arrives": "2.8% (1/36)"}
    assert report.tables[0].rows[1] == ("2", "83.3%", "100%", "69.4%", "0.33")


def test_no_range_is_given_a_roll_until_the_player_enters_the_table():
    report = work_out("dn")

    assert [row[0] for row in report.tables[0].rows] == ["2+", "3+", "4+", "5+", "6+", "7+"]
    assert (report.figures, report.charts) == ((), ())


def test_one_fleet_can_be_sent_without_the_ships_that_it_has_lost():
    ships = pick("fleet", 1, pick("ca", 3)), "dn"
    report = work_out(*ships, lost=1, fleet="1", safe="5")

    assert report.headline.endswith("lose 1 of 2 ships")


@pytest.mark.parametrize(
    ("ships", "given", "reason"),
    [
        (["dn"], {"safe": "2, x"}, "“x” is not a roll"),
        (["dn"], {"safe": "-1"}, "“-1” is not a roll"),
        (["dn"], {"safe": "2 3", "range": 3}, "stops at range 2"),
        (["dn"], {"safe": "2 " * 31}, "the limit is 30"),
        (["fleet"], {}, "no ship here"),
        ([pick("dn", 501)], {}, "500 ships at most"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_with_the_reason(ships, given, reason):
    with pytest.raises(Refused, match=reason):
        work_out(*ships, **given)
