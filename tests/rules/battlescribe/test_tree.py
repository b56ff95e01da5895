from decimal import Decimal

import pytest

from rules.battlescribe import info
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from tests.support.battlescribe import (
    FLEET,
    RAID,
    catalogue,
    codes,
    documents,
    entry,
    fleet,
    game,
    game_system,
    hull,
    limit,
    link,
    modifier,
    pick,
    query,
)

VOID = System(documents())
LINE = pick("line", pick("guns"))


def first(tree):
    return tree.root.children[0].children[0]


def created(system, key):
    tree = fleet(system)
    new = tree.create(tree.root.children[0], key)
    return [(child.entry, child.count) for child in new.selections]


def test_costs_are_multiplied_out_and_exact():
    system = game(entry("wing", points=0.1, selectionEntries=[entry("pod", points="0.2")]))
    tree = fleet(system, pick("wing", pick("pod", count=2), count=3))
    assert tree.totals == {"pts": Decimal("1.5")}
    assert first(tree).children[0].number == 6


@pytest.mark.parametrize(
    ("points", "expected"), [(150, []), (149, ["over-budget"]), (0, ["over-budget"]), (-1, [])]
)
def test_a_cost_limit_is_inclusive(points, expected):
    assert codes(fleet(VOID, LINE, points=points)) == expected


@pytest.mark.parametrize(("default", "expected"), [(5, ["over-budget"]), (0, []), (-1, [])])
def test_a_default_limit_applies_unless_it_is_zero_or_negative(default, expected):
    costs = [{"id": "pts", "name": "pts", "defaultCostLimit": default}]
    system = [game_system(costTypes=costs), catalogue(entry("ship", points=10))]
    assert codes(fleet(system, pick("ship"))) == expected


def test_a_repeat_raises_a_category_limit():
    assert codes(fleet(VOID, pick("dreadnought"), LINE, LINE.copy())) == ["too-many"]
    assert codes(fleet(VOID, pick("dreadnought"), LINE, LINE.copy(), LINE.copy())) == []


def test_a_roster_limit_counts_across_forces_and_is_reported_once():
    tree = Tree(VOID, [pick(FLEET, pick("admiral")), pick(FLEET, pick("admiral"))], {})
    assert [fault.node for fault in tree.faults] == [tree.root.children[1].children[0]]


def test_a_link_replaces_the_cost_and_adds_its_own_limits():
    dear = link("dear", "armour", costs=[{"typeId": "pts", "value": 15}])
    dear["constraints"] = [limit("min", 1)]
    system = game(entry("ship", entryLinks=[dear]))
    assert fleet(system, pick("ship", pick("dear::armour"))).totals["pts"] == 15
    assert codes(fleet(system, pick("ship"))) == ["too-few"]
    assert codes(fleet(system, pick("ship", pick("dear::armour", count=2)))) == ["too-many"]


def test_a_stale_link_path_falls_back_on_its_last_id_and_an_unknown_entry_is_kept():
    lost = pick("gone")
    tree = fleet(VOID, pick("line", pick("guns"), pick("old::armour"), lost))
    assert first(tree).children[1].entry_id == "line-armour::armour"
    assert (tree.unresolved, tree.totals["pts"]) == ([lost], 160)


def test_a_new_selection_starts_with_its_defaults_and_minimums():
    assert created(VOID, "line") == [("guns", 1)]
    assert created(VOID, "squadron") == [("picket", 2)]
    assert created(game(entry("a", selectionEntries=[entry("b", defaultAmount="3")])), "a") == [
        ("b", 3)
    ]


def test_choices_leave_out_what_is_hidden_and_price_what_they_start_with():
    tree = fleet(VOID, pick("dreadnought"))
    choices = {choice.name: choice for choice in tree.choices(tree.root.children[0])}
    assert choices["Picket Squadron"].costs == {"pts": 60}
    assert "1 Battleship per 3 Cruisers" in choices["Dreadnought"].obstacle
    assert choices["Line Cruiser"].obstacle == ""
    assert tree.choices(first(tree)) == []
    assert [choice.entry for choice in tree.choices(tree.root)] == [FLEET, RAID]
    led = fleet(VOID, pick("dreadnought"), pick("admiral"))
    assert [choice.name for choice in led.choices(first(led))] == ["Flag Bridge"]


def test_only_entries_with_nothing_to_vary_stack():
    tree = fleet(VOID, pick("squadron"))
    assert tree.stacks(first(tree), "picket")
    assert not tree.stacks(tree.root.children[0], "admiral")


def test_a_hidden_entry_is_not_required():
    assert codes(fleet(game(entry("a", hidden=True, constraints=[limit("min", 1)])))) == []


def test_a_modifier_changes_a_profile():
    tree = fleet(VOID, pick("line", pick("line-armour::armour")))
    assert info.profiles(first(tree))[0].characteristics[0] == ("hits", "Hits", "9")


def test_a_modifier_affects_the_profiles_that_its_path_names():
    faster = modifier("increment", "speed", 5, scope="parent")
    faster["affects"] = "childs.recursive.model.profiles.Ship"
    boat = entry("boat", type="model", profiles=[hull("boat-hull", "Boat", 1)])
    inner = [boat, entry("drive", modifiers=[faster])]
    system = game(entry("wing", profiles=[hull("w", "Wing", 1)], selectionEntries=inner))
    tree = fleet(system, pick("wing", pick("boat"), pick("drive")), pick("wing", pick("boat")))
    speeds = [p.characteristics[1][2] for node in tree.root.walk() for p in info.profiles(node)]
    assert speeds == ["20cm", "25cm", "20cm", "20cm"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (query("instanceOf", 0, "fleet"), True),
        (query("instanceOf", 0, "raiders", "primary-catalogue"), False),
        (query("instanceOf", 0, "navy", "primary-catalogue"), True),
        (query("instanceOf", 0, "cruiser", "ancestor"), True),
        (query("equalTo", 2, "gun", "ship"), True),
        (query("equalTo", 2, "gun", "root-entry"), True),
        (query("equalTo", 2, "gun", "model"), True),
        (query("equalTo", 1, "any", "escort"), True),
        (query("atLeast", 1, "gun"), False),
        (query("atLeast", 1, "gun", includeChildSelections=True), True),
        (query("equalTo", 110, "cruiser", field="pts"), True),
        (query("equalTo", 500, "model", "roster", "limit::pts"), True),
        (query("equalTo", 1, "fleet", "roster", "forces"), True),
    ],
)
def test_a_condition_looks_in_its_scope(condition, holds):
    flag = entry("flag", modifiers=[modifier("set", "name", "Yes", condition)])
    ship = entry(
        "ship", None, 100, "model", "cruiser", selectionEntries=[flag, entry("gun", None, 5)]
    )
    system = game(ship, entry("boat", category="escort"))
    tree = fleet(system, pick("ship", pick("flag"), pick("gun", count=2)), pick("boat"), points=500)
    assert (first(tree).children[0].name == "Yes") == holds


@pytest.mark.parametrize(
    ("change", "name"),
    [
        (modifier("append", "name", "B", join="-"), "Mk 2 D6+1-B"),
        (modifier("prepend", "name", "Old"), "Old Mk 2 D6+1"),
        (modifier("replace", "name", "Type", arg="Mk"), "Type 2 D6+1"),
        (modifier("increment", "name", 1, position=-1), "Mk 2 D6+2"),
        (modifier("floor", "name", 3), "Mk 3 D6+3"),
        (modifier("ceil", "name", 3), "Mk 2 D3+1"),
        (modifier("set", "annotation", "refit"), "Mk 2 D6+1 (refit)"),
    ],
)
def test_text_modifiers(change, name):
    assert first(fleet(game(entry("a", "Mk 2 D6+1", modifiers=[change])), pick("a"))).name == name


def test_categories_are_counted_after_modifiers():
    system = game(entry("a", modifiers=[modifier("set-primary", "category", "battleship")]))
    assert codes(fleet(system, pick("a"))) == ["too-many"]


def test_a_percentage_of_the_limit_needs_a_limit():
    share = limit("max", 25, scope="roster", field="limit::pts", percentValue=True)
    system = game(entry("a", points=30, constraints=[share]))
    found = [codes(fleet(system, pick("a"), points=points)) for points in (120, 119, None)]
    assert found == [[], ["too-many"], []]


def test_exactly_is_a_minimum_and_a_maximum():
    system = game(entry("a", constraints=[limit("exactly", 2)]))
    found = [codes(fleet(system, pick("a", count=n))) for n in (1, 2, 3)]
    assert found == [["too-few"], [], ["too-many"]]


def test_a_cost_that_depends_on_itself_keeps_its_base_and_is_reported():
    feedback = modifier("increment", "pts", 10, repeats=[query(None, 50, "a", field="pts")])
    tree = fleet(game(entry("a", points=100, modifiers=[feedback])), pick("a"), pick("a"))
    assert (tree.totals["pts"], codes(tree)) == (200, ["cost-cycle"])


def test_a_catalogue_link_imports_the_root_entries_that_allow_it():
    library = catalogue(entry("a"), entry("b", **{"import": False}), id="library", library=True)
    navy = catalogue(catalogueLinks=[{"targetId": "library", "importRootEntries": True}])
    tree = fleet([game_system(), library, navy])
    assert [choice.entry for choice in tree.choices(tree.root)] == [FLEET]
    assert [choice.entry for choice in tree.choices(tree.root.children[0])] == ["a"]


def test_version_2_00_keeps_categories_inside_forces():
    heavy = {"id": "heavy", "name": "Heavy", "constraints": [limit("max", 1)]}
    old = game_system(forceEntries=[{"id": "fleet", "name": "Fleet", "categoryEntries": [heavy]}])
    tree = fleet([old, catalogue(entry("a", categoryEntryId="heavy"))], pick("a"), pick("a"))
    assert (first(tree).categories, codes(tree)) == ({"heavy": "Heavy"}, ["too-many"])


def test_a_selection_shows_the_rules_of_its_group():
    bay = {
        "id": "bay",
        "selectionEntries": [entry("pod")],
        "infoLinks": [link("l", "slow", "rule")],
    }
    tree = fleet(game(entry("a", selectionEntryGroups=[bay])), pick("a", pick("pod")))
    assert [rule.name for rule in info.rules(first(tree).children[0])] == ["Slow"]
