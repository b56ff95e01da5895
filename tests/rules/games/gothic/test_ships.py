import pytest

from rules.engine import listfile
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Limits
from rules.games import evaluator_for
from tests.support.lists import bundled, codes, document, evaluate, pick


def fleet(*ships, **settings):
    return document("gothic", *ships, **settings)


def card(ship, **settings):
    return next(iter(evaluate(fleet(ship, **settings)).cards()))


@pytest.mark.parametrize(("points", "errors"), [(360, set()), (359, {"over-budget"})])
def test_entered_costs_must_fit_the_points(points, errors):
    assert codes(fleet(pick("ship", 2, cost=180), points=points)) == errors


def test_a_fleet_needs_a_ship_and_weapons_need_one_too():
    assert codes(fleet()) == {"empty-list"}
    assert codes(fleet(pick("ship", 1, "weapon"))) == set()
    assert codes(fleet("weapon")) == {"empty-list", "misplaced"}
    assert codes(fleet(pick("ship", 1, "ship"))) == {"misplaced"}


@pytest.mark.parametrize(
    ("options", "warnings"),
    [
        ({"cost": 0}, {"unpriced"}),
        ({"cost": 1}, set()),
        ({"cost": 1, "fighter_squadrons": 1}, {"no-launch-rate"}),
        ({"cost": 1, "fighter_squadrons": 1, "launch_rate": 1}, set()),
    ],
)
def test_a_half_entered_ship_gets_a_warning(options, warnings):
    assert codes(fleet(pick("ship", **options)), "warning") == warnings


def test_the_whole_total_is_marked_as_player_priced():
    assert evaluate(fleet(pick("ship", 2, cost=90))).verdict.terms == ("Player-priced: 180 points",)


@pytest.mark.parametrize(("rate", "lands"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_a_card_gives_the_rates_with_and_without_the_order(rate, lands):
    assert card(pick("ship", fighter_squadrons=6, launch_rate=rate)).profile.remarks == (
        ("Each turn", f"launches {rate}, lands {lands}"),
        ("On Launch Fighters", f"launches {rate * 2}, lands {lands * 2}"),
    )


def test_a_card_has_weapon_lines_and_boxes_only_for_what_the_ship_has():
    lance = pick("weapon", 2, name="Lance", range=30, strength=2)
    ship = card(pick("ship", 1, lance, hits=8, boarding_parties=3))

    assert ship.profile.tables[0].rows == (("2 \u00d7 Lance", "30", "2", "\u2013"),)
    assert ship.profile.remarks == ()
    assert {t.key: t.boxes for t in ship.tracks if not t.switch} == {"hits": 8, "parties": 3}


def test_only_eldar_are_reminded_of_the_eldar_rules():
    eldar, orks = (
        {note.topic for note in evaluate(fleet(race=race)).reminders()} for race in ("eldar", "ork")
    )
    assert eldar - orks == {"Solar wind", "Eldar torpedoes"}
    assert {"The turn", "Boarding"} <= orks


def test_a_club_publishes_a_ship_and_changes_a_figure():
    rows = bundled("gothic").catalogue.model_dump()
    presets = {"cost": 200, "hits": 6, "fighter_squadrons": 4, "launch_rate": 2}
    rows["entries"] += ({"key": "carrier", "name": "Carrier", "kind": "ship", "presets": presets},)
    row = next(row for row in rows["constraints"] if row["key"] == "fighter-operations")
    row["params"]["order_multiplier"] = 3
    roster = listfile.parse(fleet(pick("carrier", 2)), Limits())
    found = evaluator_for(Catalogue.model_validate(rows)).evaluate(roster)

    assert (found.verdict.spent, found.verdict.player_priced) == (400, 0)
    assert found.verdict.facts["fighter_squadrons"] == 8
    assert found.verdict.lines[0].stats == "6 hits · 4 squadrons"
    assert found.preview("carrier").remarks[1] == ("On Launch Fighters", "launches 6, lands 3")
