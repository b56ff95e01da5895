import subprocess
import sys

import pytest

from tests.support.lists import codes, document, evaluate, pick
from tests.support.server import ROOT
from tests.support.tabletop import Tabletop


def pool(*selections, points=20):
    return document("ship-types", *selections, points=points)


def test_ships_in_fleets_and_outside_them_share_the_pool():
    ships = (pick("fleet", 2, pick("cv", 2), "dn"), "sc")
    assert codes(pool(*ships, points=7)) == set()
    assert codes(pool(*ships, points=6)) == {"over-budget"}
    assert evaluate(pool(*ships)).verdict.facts == {"fighters": 8, "shields": 6}


@pytest.mark.parametrize(
    ("selections", "errors"),
    [
        ((), {"empty-list"}),
        (("fleet",), {"empty-list"}),
        ((pick("fleet", 1, "sc"),), set()),
        ((pick("fleet", 1, "cv", "ftr"),), {"not-purchasable"}),
        ((pick("fleet", 1, "ca", "fleet"),), {"invalid-nesting"}),
        ((pick("dn", 1, "ca"),), {"invalid-nesting"}),
    ],
)
def test_a_list_needs_a_ship_and_a_fleet_holds_only_bought_ships(selections, errors):
    assert codes(pool(*selections)) == errors


def test_each_ship_has_a_card_under_its_fleet_with_its_own_boxes():
    listed = pool("sc", pick("fleet", 1, pick("cv", 2), name="Home"), pick("fleet", 2, "dn"))
    cards = list(evaluate(listed).cards())

    assert [(card.group, {t.key: t.boxes for t in card.tracks}) for card in cards] == [
        *[("Home", {"shield": 1, "hull": 1, "fighters": 2})] * 2,
        *[("Fleet 2", {"shield": 1, "hull": 1})] * 2,
        ("Outside the fleets", {"hull": 1}),
    ]
    assert len({card.key for card in cards}) == 5


def test_loading_the_game_does_not_load_numpy():
    code = "import sys, rules.games.ship_types.logic; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_at_the_table_fighters_outlive_their_carrier_and_only_the_hull_lasts():
    game = Tabletop(evaluate(document("ship-types", "cv", "ca")))
    carrier = game.units[0].mark("shield").mark("fighters").mark("hull")
    assert game.figures == {"Ships in action": "1 of 2", "Fighters": "1 of 2"}
    assert (carrier.fate, carrier.lasting) == ("lost", ["hull"])
