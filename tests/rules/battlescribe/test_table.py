import pytest

from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.engine.roster import Roster
from tests.rules.battlescribe.test_guidance import evaluate
from tests.support.battlescribe import FLEET, entry, game, pick
from tests.support.tabletop import Tabletop


def profile(figures):
    cells = [{"name": name, "typeId": name, "$text": str(text)} for name, text in figures.items()]
    return {"id": "p", "name": "Stats", "typeId": "t", "typeName": "Unit", "characteristics": cells}


def ship(figures):
    system = game(entry("ship", profiles=[profile(figures)]))
    return Tabletop(evaluate(system, pick("ship"))).units[0]


def squad(models, figures):
    trooper = entry("trooper", type="model", profiles=[profile(figures)])
    system = game(entry("squad", type="unit", selectionEntries=[trooper]))
    return Tabletop(evaluate(system, pick("squad", pick("trooper", count=models)))).units[0]


@pytest.mark.parametrize(
    ("figures", "boxes"),
    [
        ({"Shields": 2, "Hits": 8}, {"Hits": 8, "Shields": 2}),
        ({"Hits": 6, "Shields": "Holofields"}, {"Hits": 6}),
        ({"Hits": 6, "Shields": "5+ Save"}, {"Hits": 6}),
        (
            {"Hull": 5, "Front Shield Value": 3, "Rear Shield Value": 1},
            {"Hull": 5, "Front Shield Value": 3, "Rear Shield Value": 1},
        ),
        ({"Damage Track": "8-6-4"}, {"Damage Track": 3}),
        ({"Damage Track": "4-0-0"}, {"Damage Track": 1}),
        ({"W": 4, "Damage": 2}, {"Wounds": 4}),
        ({"Hits": "12 per quadrant"}, {}),
    ],
)
def test_only_known_figures_that_are_numbers_are_tracked(figures, boxes):
    assert {track.label: track.boxes for track in ship(figures).unit.card.tracks} == boxes


def test_a_ship_is_destroyed_by_its_hits_and_only_they_last():
    unit = ship({"Shields": 2, "Hits": 8})
    assert unit.mark("shields-1", 2).mark("track1", 7).fate == ""
    assert (unit.mark("track1").fate, unit.states) == ("lost", ["Destroyed"])
    assert unit.lasting == ["track1"]


def test_a_unit_with_nothing_to_mark_off_is_taken_out_by_hand():
    unit = ship({"Speed": 3})
    assert (unit.counters, unit.fate, unit.mark("removed").fate) == (["Destroyed"], "", "lost")


def test_a_squad_shows_its_hurt_models_and_the_next_to_be():
    unit = squad(5, {"W": 2})
    assert unit.counters == ["Trooper 1: Wounds"]
    assert unit.mark("track1", 2).counters == ["Trooper 2: Wounds"]
    unit.act("wound", model=3)
    assert unit.counters == ["Trooper 2: Wounds", "Trooper 4: Wounds"]
    assert unit.remarks == {"Models left": "4 of 5"}
    unit.act("return", model=0)
    assert (unit["track1"], unit.remarks) == (1, {"Models left": "5 of 5"})


def test_escorts_are_each_in_view_and_one_wound_models_share_a_track():
    assert squad(4, {"Hull": 4, "Shields": 2}).counters == [
        f"Trooper {n}: {label}" for n in (1, 2, 3, 4) for label in ("Hull", "Shields")
    ]
    mob = squad(20, {"W": 1}).mark("track1", 6)
    assert (mob.counters, mob.remarks) == (["Trooper: Wounds"], {"Models left": "14 of 20"})


def test_where_there_are_several_forces_each_heads_its_units():
    system = game(entry("ship", profiles=[profile({"Hits": 2})]))
    roster = Roster("void", selections=(pick(FLEET, pick("ship")), pick(FLEET, pick("ship"))))
    cards = BattleScribeEvaluator(system, "Void Fleets").evaluate(roster).cards()
    assert [card.group for card in cards] == ["Fleet 1", "Fleet 2"]
