import pytest

from tests.support.cast import text_of
from tests.support.lists import army, fleet


def matchup(person, first, second):
    pair = {
        side: person.start(one).get_absolute_url() for side, one in (("a", first), ("b", second))
    }
    return person.get("/matchup/", pair)


def test_a_fleet_matchup_gives_initiative_and_the_points_on_offer(owner):
    narn = fleet("narn", "narn/gquan", "narn/shokos", "narn/frazi")
    rows = matchup(owner, narn, fleet("gaim", "gaim/shaakak")).context["report"].tables[0].rows
    assert rows == (
        ("Initiative", "+2", "+3 (-3 with no queen left)"),
        ("Victory points on offer", "29", "20"),
    )


@pytest.mark.parametrize(
    ("controls", "defences"),
    [
        (("medium", "medium"), ("Medium", "Medium")),
        (("high", "low"), ("Overwhelming", "None")),
        (("low", "medium"), ("Low", "High")),
    ],
)
def test_air_defence_follows_the_difference_in_air_control(owner, controls, defences):
    report = matchup(owner, *(army(air_control=one) for one in controls)).context["report"]
    assert report.tables[0].rows == (("Air defence", *defences),)


def test_a_matchup_needs_one_game(owner):
    assert "two lists of the same game" in text_of(matchup(owner, army(), fleet("narn")))
