import pytest

from rules.battlescribe.system import System
from rules.engine.limits import Limits, Refused
from rules.engine.roster import Roster, check_limits, walk
from tests.support.battlescribe import (
    catalogue,
    documents,
    entry,
    fleet,
    game,
    game_system,
    limit,
    link,
    modifier,
    pick,
    query,
)


def group(id, *targets):
    links = [link(f"{id}-{n}", target, "selectionEntryGroup") for n, target in enumerate(targets)]
    return {"id": id, "name": id.title(), "entryLinks": links}


def test_sound_data_raises_nothing():
    system = System(documents())
    assert (system.points_type, system.warnings, system.unsupported) == ("pts", (), ())


def test_there_must_be_one_game_system():
    with pytest.raises(Refused, match="no game system"):
        System([catalogue()])
    with pytest.raises(Refused, match="2 game systems"):
        System([game_system(), game_system(id="other")])


def test_dangling_links_and_duplicate_ids_are_warned_of():
    system = game(entry("a"), entry("a"), entryLinks=[link("l", "gone", name="Lost")])
    assert system.warnings == (
        "Navy has 1 dangling link, to “Lost”.",
        "Navy has 1 duplicate id: “a”. Links use the first.",
    )


def test_a_catalogue_uses_its_own_copy_of_a_duplicate_id():
    own = [entry("armour", points=99)]
    system = game(sharedSelectionEntries=own, entryLinks=[link("l", "armour")])
    assert fleet(system, pick("l::armour")).totals["pts"] == 99


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"associations": [{"id": "x"}]}, "associations"),
        ({"modifiers": [modifier("power", "pts", 2)]}, "modifiers of the type “power”"),
        ({"modifiers": [modifier("set", "colour", 2)]}, "modifiers of “colour”"),
        ({"constraints": [limit("max", 1, scope="wing")]}, "constraints with the scope “wing”"),
        ({"constraints": [limit("max", 1, twice=True)]}, "“twice” on constraints"),
        (
            {"modifiers": [modifier("set", "name", "B", query("before", 1, "any"))]},
            "conditions of the type “before”",
        ),
    ],
)
def test_what_is_not_evaluated_is_listed(more, words):
    assert game(entry("a", **more)).unsupported == (f"{words} (1 use)",)


def test_groups_that_hold_each_other_are_refused():
    with pytest.raises(Refused, match="cycle that never ends: A → B → A"):
        game(sharedSelectionEntryGroups=[group("a", "b"), group("b", "a")])


def test_an_entry_may_offer_itself_but_not_require_itself():
    system = game(entry("a", points=1, entryLinks=[link("l", "a")]))
    assert fleet(system, pick("a", pick("l::a", pick("l::l::a")))).totals["pts"] == 3
    with pytest.raises(Refused, match="cycle"):
        game(entry("a", entryLinks=[link("l", "a", constraints=[limit("min", 1)])]))


def test_groups_that_multiply_out_are_refused():
    groups = [group(f"g{n}", f"g{n + 1}", f"g{n + 1}") for n in range(30)]
    with pytest.raises(Refused, match="more than 20,000 options"):
        game(sharedSelectionEntryGroups=groups)


def test_defaults_that_multiply_out_stop_within_the_limits_of_a_list():
    many = [limit("min", 900)]
    shared = [
        entry(f"e{n}", entryLinks=[link(f"l{n}", f"e{n + 1}", constraints=many)]) for n in range(30)
    ]
    tree = fleet(game(*shared))
    new = tree.create(tree.root.children[0], "e0")
    check_limits(Roster("void", selections=(pick("force", new),)), Limits())
    assert len(list(walk([new]))) == 301


def test_huge_repeats_are_bounded():
    often = [query(None, "1e-9", "any", repeats="1e999")]
    changes = [
        modifier(kind, field, 9, repeats=often)
        for kind, field in (("append", "name"), ("increment", "pts"), ("multiply", "pts"))
    ]
    tree = fleet(game(entry("a", modifiers=changes)), pick("a"))
    assert tree.totals["pts"] == 10**12
    assert tree.root.children[0].children[0].name == "A" + " 9" * 100
