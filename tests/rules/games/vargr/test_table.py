import pytest

from rules.engine.limits import Refused
from tests.rules.games.vargr.counters import admiral, fleet, squadron, troops
from tests.support.tabletop import Tabletop


def test_a_squadron_is_reduced_then_lost_and_a_tanker_empties():
    game = Tabletop(fleet(squadron("carrier", 1, squadron(tech_level=9)), squadron("tanker")))
    _, rider, tanker = game.units

    assert (rider.mark("steps").states, game.figures["Tech level"]) == (["Reduced"], "9")
    assert (rider.mark("steps").states, rider.fate) == (["Lost"], "lost")
    assert tanker.mark("tanks").mark("fuel").states == ["Needs fuel", "Empty"]
    assert game.figures == {"Squadrons": "2 of 3", "Tech level": "14", "Need fuel": "1"}


def test_an_admiral_can_be_lost():
    (unit,) = Tabletop(fleet(admiral())).units
    assert (unit.fate, unit.mark("lost").fate) == ("", "lost")


def test_troops_fight_at_what_their_losses_leave():
    (unit,) = Tabletop(fleet(troops(5, elite=True))).units
    assert unit.mark("strength", 3).remarks == {"Now fights at": "7"}


@pytest.mark.parametrize("listed", [True, False], ids=["in the list", "added at the table"])
@pytest.mark.parametrize(
    ("lost", "covert", "after"), [(3, 1, 2), (3, 0, 3), (10, 1, 10), (0, 1, 0)]
)
def test_only_living_covert_guerrillas_recover(listed, lost, covert, after):
    game = Tabletop(fleet(troops(10, kind="guerrilla")) if listed else fleet())
    game["guerrillas"].act("add")
    unit = game.units[0] if listed else game["guerrillas-1"]
    unit.mark("strength", lost).mark("covert", covert)
    game.to(2)

    assert (unit["strength"], game.figures["Squadrons"]) == (after, "0 of 0")


def test_guerrillas_are_shown_as_they_are_added_up_to_the_limit():
    game = Tabletop(fleet())
    game["guerrillas"].act("add")
    assert (game["guerrillas-1"].shown, game["guerrillas-2"].shown) == (True, False)
    game["guerrillas"].act(*["add"] * 29)
    with pytest.raises(Refused, match="30 guerrilla units at most"):
        game["guerrillas"].act("add")


def test_replacement_points_stay_between_none_and_what_corfinium_holds():
    game = Tabletop(fleet())
    pool, training = game["replacements"], game["training"].mark("points", 91)
    pool.act("gain", points=10)
    assert pool.act("spend", points=1) == "spent 1 point, and has 9"
    with pytest.raises(Refused, match="with 9 in hand"):
        pool.act("spend", points=10)
    with pytest.raises(Refused, match="limit is 100"):
        training.act("gain", points=10)

    assert (pool["points"], training["points"]) == (9, 91)
    tools = {tool.key: tool for tool in game.evaluation.calculators(game.board)}
    assert tools["spending"].fields[0].value == 9
