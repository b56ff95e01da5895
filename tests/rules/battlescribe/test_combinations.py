"""Verdicts where features meet: scopes, nested forces, links, copies and `affects`."""

import pytest

from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from tests.support.battlescribe import (
    FLEET,
    catalogue,
    codes,
    entry,
    fleet,
    game_system,
    limit,
    link,
    modifier,
    pick,
    query,
)

WING = "force:wing:navy"


def game(*entries, **more):
    return System([game_system(**more), catalogue(*entries)])


def nested(*entries, wing=(), **more):
    """A fleet that may hold wings."""
    inner = {"id": "wing", "name": "Wing", **dict(wing)}
    outer = {"id": "fleet", "name": "Fleet", "forceEntries": [inner], **more}
    return game(*entries, forceEntries=[outer])


def obstacles(tree, node):
    return {choice.entry: choice.obstacle for choice in tree.choices(node)}


def test_a_root_entry_that_names_its_own_category_counts_its_neighbours():
    alone = modifier("set", "need", 1, query("equalTo", 0, "hero", scope="commander"))
    captain = entry(
        "captain", category="commander", constraints=[limit("min", 0, "need")], modifiers=[alone]
    )
    system = game(captain, entry("hero", category="commander"))
    assert codes(fleet(system, pick("hero"))) == []
    assert [fault.message for fault in fleet(system).faults] == [
        "Fleet needs at least 1 Captain, but has none. This is because Fleet has no Hero."
    ]


def test_a_forces_limit_on_selections_leaves_out_their_equipment():
    one = limit("max", 1, scope="fleet", includeChildSelections=True)
    system = nested(entry("ship", selectionEntries=[entry("gun")]), constraints=[one])
    assert codes(fleet(system, pick("ship", pick("gun", count=2)))) == []
    assert codes(fleet(system, pick("ship", count=2))) == ["too-many"]


@pytest.mark.parametrize("scope", ["self", "parent", "roster"])
@pytest.mark.parametrize(("field", "most"), [("selections", 1), ("pts", 10)])
@pytest.mark.parametrize(("included", "expected"), [(True, ["too-many"]), (False, [])])
def test_a_forces_limit_may_include_child_forces(scope, field, most, included, expected):
    cap = limit("max", most, scope=scope, field=field, includeChildForces=included)
    system = nested(entry("ship", points=10), constraints=[cap])
    assert codes(fleet(system, pick("ship"), pick(WING, pick("ship")))) == expected


def test_a_force_may_limit_the_forces_within_it():
    two = limit("exactly", 2, scope="self", field="forces", childId="wing")
    system = nested(constraints=[two])
    found = [codes(fleet(system, pick(WING, count=n))) for n in (1, 2, 3)]
    assert found == [["too-few"], [], ["too-many"]]


def test_a_query_on_costs_includes_those_of_forces():
    cap = limit("max", 25, scope="self", field="pts", includeChildForces=True)
    wing = {"costs": [{"typeId": "pts", "value": 20}]}
    system = nested(entry("ship", points=10), wing=wing, constraints=[cap])
    assert codes(fleet(system, pick(WING))) == []
    assert codes(fleet(system, pick(WING, pick("ship")))) == ["too-many"]


@pytest.mark.parametrize(
    "least",
    [
        limit("min", 1, scope="self", childId="gun"),
        limit("min", 5, scope="self", field="pts"),
        limit("min", 5, scope="ship", field="pts"),
    ],
)
def test_a_minimum_on_an_entrys_contents_waits_until_it_is_chosen(least):
    system = game(entry("ship", constraints=[least], selectionEntries=[entry("gun", points=5)]))
    empty = Tree(system, [], {})
    assert empty.create(empty.root, FLEET).selections == ()
    assert codes(fleet(system)) == []
    assert codes(fleet(system, pick("ship"))) == ["too-few"]
    assert codes(fleet(system, pick("ship", pick("gun")))) == []


def test_an_entry_that_needs_a_large_game_does_not_forbid_a_small_one():
    large = limit("min", 1000, scope="roster", field="limit::pts")
    system = game(entry("titan", constraints=[large]))
    assert codes(fleet(system, points=500)) == []
    assert codes(fleet(system, pick("titan"), points=500)) == ["too-few"]


def test_a_categorys_minimum_spares_the_kinds_of_force_that_have_no_place_for_it():
    kinds = [{"id": "commander", "name": "Commander", "constraints": [limit("min", 1)]}]
    kinds.append({"id": "escort", "name": "Escort"})
    forces = [
        {"id": "fleet", "name": "Fleet", "categoryLinks": [link("a", "commander")]},
        {"id": "wing", "name": "Wing", "categoryLinks": [link("b", "escort")]},
    ]
    system = game(categoryEntries=kinds, forceEntries=forces)
    assert [codes(Tree(system, [pick(key)], {})) for key in (FLEET, WING)] == [["too-few"], []]
    unlinked = game(categoryEntries=kinds, forceEntries=forces[1:])
    assert codes(Tree(unlinked, [pick(WING)], {})) == ["too-few"]


def test_another_selection_can_require_an_option_that_is_not_chosen():
    needed = modifier("set", "need", 1, scope="force", affects="entries.recursive.gun")
    ship = entry("ship", selectionEntries=[entry("gun", constraints=[limit("min", 0, "need")])])
    system = game(ship, entry("doctrine", modifiers=[needed]))
    assert codes(fleet(system, pick("ship"))) == []
    tree = fleet(system, pick("doctrine"), pick("ship"))
    assert codes(tree) == ["too-few"]
    assert [s.entry for s in tree.create(tree.root.children[0], "ship").selections] == ["gun"]


def test_copies_of_a_root_entry_affect_others_as_separate_selections_do():
    cheaper = modifier("decrement", "pts", 10, scope="force", affects="entries.ship")
    system = game(entry("ship", points=100), entry("yard", modifiers=[cheaper]))
    assert fleet(system, pick("ship"), pick("yard"), pick("yard")).totals["pts"] == 80
    assert fleet(system, pick("ship"), pick("yard", count=2)).totals["pts"] == 80


def test_a_floor_on_an_entry_holds_against_its_links_discount():
    gun = entry("gun", points=10, modifiers=[modifier("floor", "pts", 5)])
    cheap = link("cheap", "gun", modifiers=[modifier("decrement", "pts", 8)])
    system = game(entry("ship", entryLinks=[cheap]), sharedSelectionEntries=[gun])
    assert fleet(system, pick("ship", pick("cheap::gun"))).totals["pts"] == 5


def test_a_share_of_the_limit_with_no_filter_counts_everything():
    half = query("atLeast", 50, "", "roster", "limit::pts", percentValue=True)
    system = game(entry("ship", points=50, modifiers=[modifier("set", "hidden", True, half)]))
    found = [codes(fleet(system, pick("ship"), points=n)) for n in (101, 100)]
    assert found == [[], ["not-available"]]


def test_pricing_an_offer_leaves_the_verdict_alone():
    feedback = modifier("increment", "pts", 1, repeats=[query(None, 5, "any", "parent", "pts")])
    tax = entry("tax", points=10, constraints=[limit("min", 1)], modifiers=[feedback])
    tree = fleet(game(entry("ship", selectionEntries=[tax])))
    assert [choice.costs for choice in tree.choices(tree.root.children[0])] == [{"pts": 10}]
    assert codes(tree) == []


def test_an_obstacle_counts_one_for_each_copy_of_the_parent():
    unique = limit("max", 1, scope="roster", includeChildSelections=True)
    tree = fleet(
        game(entry("ship", selectionEntries=[entry("relic", constraints=[unique])])),
        one := pick("ship"),
        two := pick("ship", count=2),
    )
    assert obstacles(tree, tree.nodes[one.id]) == {"relic": ""}
    assert obstacles(tree, tree.nodes[two.id]) == {
        "relic": "The list may have at most 1 Relic, and has none. This would add 2."
    }


@pytest.mark.parametrize("included", [True, False])
def test_an_obstacle_in_a_child_force_agrees_with_the_verdict(included):
    unique = limit("max", 1, scope="roster", includeChildForces=included)
    system = nested(entry("ship", constraints=[unique]))
    tree = fleet(system, pick("ship"), wing := pick(WING))
    assert bool(obstacles(tree, tree.nodes[wing.id])["ship"]) == included
    assert bool(fleet(system, pick("ship"), pick(WING, pick("ship"))).faults) == included


def test_a_categorys_limit_on_forces_is_listed_as_not_evaluated():
    kind = {"id": "allies", "constraints": [limit("max", 1, scope="roster", field="forces")]}
    assert game(categoryEntries=[kind]).unsupported == (
        "constraints that count forces by category (1 use)",
    )


@pytest.mark.parametrize(
    ("deep", "ships", "found"),
    [
        (False, 1, []),
        (False, 2, [("doubtful-limit", "warning")]),
        (True, 2, [("too-many", "error")]),
    ],
)
def test_a_limit_that_cannot_see_its_own_entry_gives_a_warning(deep, ships, found):
    once = limit("max", 1, scope="force", includeChildSelections=deep)
    system = game(entry("ship", selectionEntries=[entry("relic", constraints=[once])]))
    tree = fleet(system, *[pick("ship", pick("relic"))] * ships)
    assert [(fault.code, fault.severity) for fault in tree.faults] == found
    assert all("has 2 × Relic, but may have at most 1" in fault.message for fault in tree.faults)
