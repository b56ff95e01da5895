from dataclasses import is_dataclass

import pytest

from rules.engine.sheet import Card
from rules.engine.table.board import SideBoard
from rules.engine.table.formulas import Formula
from rules.engine.table.layout import LOST, OUT
from rules.engine.table.moves import Change
from rules.games import evaluator_for
from tests.support.acta import EA, OMEGA, alone, stats, suffer, table_of
from tests.support.lists import bundled, evaluate, fleet, pick
from tests.support.tabletop import Tabletop


def formulas(part):
    if isinstance(part, Formula):
        yield part
    elif isinstance(part, tuple):
        for item in part:
            yield from formulas(item)
    elif isinstance(part, dict):
        yield from formulas(tuple(part.values()))
    elif is_dataclass(part) and not isinstance(part, Card):
        yield from formulas(vars(part))


def test_every_formula_of_every_ship_works_out():
    entries = [entry.key for entry in bundled("acta").catalogue.entries if entry.kind == "ship"]
    layout = evaluate(fleet(EA, *entries, hyperspace=True, scenario="gravity-well")).layout()
    board, marked = SideBoard(layout), ("critical.", "arc.", "boarders", "damage", "fired")
    counters = ((unit.key, counter.key) for unit in layout.units for counter in unit.counters)
    board.apply(Change(unit, key, "set", 1) for unit, key in counters if key.startswith(marked))

    assert len(layout.units) > len(entries) > 200
    for unit in layout.units:
        for formula in formulas(unit):
            assert isinstance(board.work_out(formula, unit.key), int | float | str)
        keys = {counter.key for counter in unit.counters}
        assert len(keys) == len(unit.counters)
        assert keys.isdisjoint(unit.values)
        assert not unit.card or {OUT, LOST} <= unit.values.keys()


@pytest.mark.parametrize("rules", ["acta", "acta-1"])
def test_every_track_of_a_card_is_a_counter_under_any_version_of_the_rules(rules):
    ships = fleet(EA, OMEGA, f"{EA}/aurora", hyperspace=True, scenario="gravity-well")
    table = Tabletop(bundled(rules).evaluate(evaluate(ships).force.roster))
    ship, wing = table.units[:2]
    suffer(ship, "Thrusters Damaged")

    assert {"damage", "crew", f"{EA}/aurora", "fired", "acted", "lost"} < ship.unit.counter.keys()
    assert {"withdrawn", "surrendered"} < ship.unit.counter.keys()
    assert (list(wing.unit.counter), stats(ship)) == (["flights"], {"Speed": "5"})


def test_a_clubs_ship_with_odd_figures_and_no_scoring_still_plays():
    catalogue = bundled("acta").catalogue
    changes = {
        "stats": {"damage": 9, "turn": "slow"},
        "traits": ("Shields 4", "Carrier", "Self-Repair"),
    }
    odd = catalogue.entry[OMEGA].model_copy(update=changes)
    fields = {name: getattr(catalogue, name) for name in type(catalogue).model_fields}
    fields["entries"] = tuple(odd if e.key == OMEGA else e for e in catalogue.entries)
    fields["constraints"] = tuple(c for c in catalogue.constraints if c.kind != "victory-points")
    house = evaluator_for(type(catalogue).model_construct(**fields))
    table = Tabletop(house.evaluate(evaluate(fleet(EA, OMEGA)).force.roster))
    suffer(table.units[0], "Hull Breach", times=4)

    assert table.units[0].counters == ["Damage", "Shields", "Moved", "Fired"]
    assert (table.units[0]["damage"], table.figures) == (8, {"Ships in action": "1 of 1"})


def test_a_campaign_keeps_damage_crew_troops_criticals_and_lost_flights():
    lasting = alone()[1].lasting
    criticals = [key for key in lasting if key.startswith("critical.")]

    assert len(criticals) == 22
    assert set(lasting) - set(criticals) == {"damage", "crew", "troops", f"{EA}/aurora"}


def test_initiative_has_the_best_command_that_still_works():
    table = table_of(EA, f"{EA}/poseidon", f"{EA}/warlock", scenario="call-to-arms")
    panel = table["fleet"]
    assert panel.remarks["Your initiative"] == "2d6 +4, which includes Command +3"
    table.units[0].mark("damage", 70)
    assert panel.remarks["Your initiative"] == "2d6 +3, which includes Command +2"
    table.units[1].mark("withdrawn")
    assert (panel.remarks["Your initiative"], panel.remarks["The battle"]) == (
        "2d6 +1",
        "Turn 1 of 12",
    )


@pytest.mark.parametrize(("lost", "roll"), [(1, "2+"), (2, "6+")])
def test_gaim_crews_are_four_worse_once_the_last_queen_is_lost(lost, roll):
    table = table_of("gaim", "gaim/shaakak", "gaim/shuuka", "gaim/sataaka", hyperspace=True)
    for queen in table.units[:lost]:
        queen.mark("damage", 999)
    ship = table.units[2]

    assert ship.remarks["Beacon check"][:2] == roll
    assert dict(ship.unit.card.profile.remarks)["With no queen left"] == "crew quality -4"
    assert ship.remarks.get("No queen left") == ("crew quality 0" if lost == 2 else None)
    assert (table["fleet"].remarks["Your initiative"] == "2d6 -3") == (lost == 2)


def test_a_beacon_check_follows_the_turn_and_the_damage():
    table, ship = alone(hyperspace=True)
    ship.mark("fired").mark("acted").mark("damage", 38)
    assert ship.remarks["Beacon check"].startswith('6+ on a d6 (17%); re-roll within 10"')
    table.to(2)
    assert ship.remarks["Beacon check"].startswith("4+ on a d6 (50%)")
    assert alone("shadows/scout", hyperspace=True)[1].remarks == {}
    assert alone("vree/xill", hyperspace=True)[1].remarks["Beacon check"] == "cannot fail (100%)"


def test_ships_that_are_alike_keep_their_own_marks_and_squadrons():
    table = table_of("narn", pick("narn/katoc", 2, squadron=" Red "), "narn/katoc")
    table.units[0].mark("withdrawn")

    assert [ship.fate for ship in table.units[:3]] == ["out", "", ""]
    assert [ship.unit.card.group for ship in table.units[1:3]] == [
        "Narn Regime · Squadron: Red",
        "Narn Regime",
    ]


def rescuers(**settings):
    return table_of(
        "narn", pick("narn/katoc", 3), "narn/gorith", scenario="gravity-well", **settings
    )


def test_only_a_ship_in_the_field_that_took_no_special_action_searches():
    table = rescuers()
    assert table.figures["Admiral"] == "0% to find"
    _, second, third = (ship.mark("in-field") for ship in table.units[:3])
    second.mark("flight-near")
    third.mark("acted")

    assert [unit.remarks.get("Search") for unit in table.units[:4]] == [
        "6+ on a d6 (17%)",
        "5+ on a d6 (33%)",
        "not after a special action",
        None,
    ]
    assert table.figures["Admiral"] == "44.4% to find"


def test_the_admiral_is_aboard_one_ship_and_the_search_ends():
    table = rescuers()
    first, second = table.units[:2]
    first.mark("in-field")
    table["fleet"].act("admiral", ship=1)
    table["fleet"].act("admiral", ship=2)

    assert (first["admiral"], second.states, first.remarks) == (0, ["Admiral aboard"], {})
    assert table.figures["Admiral"] == "Aboard"
    second.mark("crew", 999)
    assert table.figures["Admiral"] == "Aboard a lost ship"


@pytest.mark.parametrize(
    ("counter", "dice"),
    [("fired", 3), ("withdrawn", 3), ("lost", 2), ("damage", 2), ("crew", 2), ("surrendered", 2)],
)
def test_each_ship_that_survives_hyperspace_earns_an_experience_die(counter, dice):
    table = rescuers(hyperspace=True)
    table.units[0].mark(counter, 1_000)

    assert table.figures["Extra experience dice"] == str(dice)
    assert "Extra experience dice" not in rescuers().figures
