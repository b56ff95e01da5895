import random
from fractions import Fraction

import pytest

from rules.engine.chances import percent
from rules.engine.limits import Refused
from rules.games.gothic.odds import MOST_PARTIES, Odds
from tests.support.lists import document, evaluate, pick


def fleet(*ships, **settings):
    return evaluate(document("gothic", *ships, **settings))


def ship(name, parties, **options):
    return pick("ship", name=name, boarding_parties=parties, **options)


@pytest.mark.parametrize(
    ("attackers", "defenders", "chance"),
    [(1, 1, "1/2"), (2, 1, "26/31"), (1, 2, "5/31"), (6, 1, 1), (1, 0, 1), (0, 1, 0), (0, 0, 0)],
)
def test_the_chance_of_capture_is_exact(attackers, defenders, chance):
    assert Odds(6).capture(attackers, defenders) == Fraction(chance)


def test_the_endings_add_up_to_the_chance_of_capture():
    odds = Odds(6)
    for attackers in range(1, 10):
        for defenders in range(10):
            endings = odds.endings(attackers, defenders)
            assert sum(endings.values()) == 1
            won = sum(chance for left, chance in endings.items() if left > 0)
            assert won == odds.capture(attackers, defenders)


def test_the_odds_agree_with_rolled_dice():
    dice, wins = random.Random(225), 0
    for _ in range(10_000):
        own, other = 5, 4
        while own and other:
            margin = dice.randint(1, 6) + own - dice.randint(1, 6) - other
            own, other = own - (margin < 0), other - (margin > 0)
        wins += own > 0
    assert wins / 10_000 == pytest.approx(float(Odds(6).capture(5, 4)), abs=0.015)


def test_the_largest_fight_is_worked_out_and_a_larger_one_refused():
    tool = fleet(ship("Hulk", MOST_PARTIES)).calculators()[0]

    assert tool.report({}).figures[0] == ("Attacker wins", "50.0% (1/2)")
    assert Odds(6).capture(MOST_PARTIES, MOST_PARTIES) == Fraction(1, 2)
    with pytest.raises(Refused, match="to 100"):
        tool.report({"defenders": MOST_PARTIES + 1})


def test_a_near_certainty_is_not_rounded_to_one():
    near = Fraction(1, 10**6)
    assert [percent(p) for p in (near, 1 - near, Fraction(1))] == ["<0.1%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("race", "enemy", "hulk"),
    [("ork", False, False), ("ork", True, True), ("tyranid", False, True)],
)
def test_the_calculator_says_what_becomes_of_the_prize(race, enemy, hulk):
    report = fleet(race=race).calculators()[0].report({"attackers": 2, "hulk": enemy})

    assert report.figures[0] == ("Attacker wins", "83.9% (26/31)")
    assert ("dead hulk" in report.headline) is hulk


def test_the_matchup_sets_each_ship_type_against_each_in_both_directions():
    ours = fleet(
        ship("Ram", 2, assault=True), ship("Ram", 2, assault=True), ship("Tug", 0), name="A"
    )
    report = ours.matchup(fleet(ship("Raider", 1), name="B")).report({})

    assert [table.title for table in report.tables] == ["A boards B", "B boards A"]
    assert [table.rows for table in report.tables] == [
        (
            ("Ram (2)", "Raider (1)", "Even if uncrippled", "83.9% (26/31)"),
            ("Tug (0)", "Raider (1)", "Never", "0%"),
        ),
        (
            ("Raider (1)", "Ram (2)", "Only if crippled", "16.1% (5/31)"),
            ("Raider (1)", "Tug (0)", "Only if crippled", "100%"),
        ),
    ]
    assert "hulk" not in report.headline


def test_tyranids_on_either_side_leave_hulks():
    orks, tyranids = fleet("ship", race="ork"), fleet("ship", race="tyranid")
    for first, second in ((orks, tyranids), (tyranids, orks)):
        assert first.matchup(second).report({}).headline == "Every prize is a dead hulk"


def test_the_matchup_takes_forty_types_and_no_more():
    ships = [ship(f"Type {n}", MOST_PARTIES - n) for n in range(41)]
    forty = fleet(*ships[:40])

    assert len(forty.matchup(forty).report({}).tables[0].rows) == 1600
    with pytest.raises(Refused, match="40 ship types"):
        forty.matchup(fleet(*ships)).report({})
