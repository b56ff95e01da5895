from fractions import Fraction
from itertools import product

import pytest

from rules.engine.chances import exactly
from tests.support.lists import evaluate, fleet, pick


def rescuers(**settings):
    ships = pick("narn/katoc", 3), "narn/gorith"
    return evaluate(fleet("narn", *ships, scenario="gravity-well", **settings))


def remarks(play, label):
    return [dict(play.status(card).remarks).get(label) for card in play.cards.values()][:4]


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


def test_only_a_ship_in_the_field_that_took_no_special_action_searches():
    evaluation = rescuers()
    play = evaluation.play({})
    first, second, third, wing = list(play.cards.values())[:4]
    for card in (first, second, third):
        play.mark(card.key, "in-field", 1)
    play.mark(second.key, "flight-near", 1)
    play.mark(third.key, "acted", 1)

    assert remarks(play, "Search") == [
        "6+ on a d6 (17%)",
        "5+ on a d6 (33%)",
        "not after a special action",
        None,
    ]
    assert dict(play.score())["Admiral"] == "44.4% to find"
    assert [field.value for field in evaluation.calculators(play.state)[0].fields] == [1, 1]
    assert [track.key for track in wing.tracks] == ["flights"]


def test_the_admiral_is_aboard_one_ship_and_the_search_ends():
    play = rescuers().play({})
    first, second = list(play.cards)[:2]
    play.mark(first, "in-field", 1)
    play.mark(first, "admiral", 1)
    play.mark(second, "admiral", 1)

    assert [play.marked(play.card(key), "admiral") for key in (first, second)] == [0, 1]
    assert remarks(play, "Search") == [None] * 4
    assert dict(play.score())["Admiral"] == "Aboard"


def test_other_scenarios_have_no_search_and_hyperspace_shares_its_switch():
    assert evaluate(fleet("narn", "narn/katoc")).calculators() == ()
    keys = [track.key for track in next(iter(rescuers(hyperspace=True).cards())).tracks]
    assert keys.count("acted") == 1


@pytest.mark.parametrize(
    ("track", "dice"),
    [("fired", 3), ("withdrawn", 3), ("lost", 2), ("damage", 2), ("crew", 2), ("surrendered", 2)],
)
def test_each_ship_that_survives_hyperspace_earns_an_experience_die(track, dice):
    play = rescuers(hyperspace=True).play({})
    play.mark(next(iter(play.cards)), track, 1_000)

    assert dict(play.score())["Extra experience dice"] == str(dice)
    assert "Extra experience dice" not in dict(rescuers().play({}).score())
