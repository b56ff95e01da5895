import pytest

from tests.support.battlescribe import (
    catalogue,
    documents,
    entry,
    fleet,
    game_system,
    limit,
    modifier,
    pick,
    query,
)

LINE = pick("line", pick("guns"))
SCOUT = pick("scout")


def said(tree):
    [fault] = tree.faults
    return fault.message, fault.remedy


def game(**scout):
    return [game_system(), catalogue(entry("scout", **scout), entry("tender", points=800))]


def test_a_rate_is_given_with_what_the_list_has():
    assert said(fleet(documents(), pick("dreadnought"), LINE, LINE.copy())) == (
        "Fleet has 1 Battleship (Dreadnought), but may have none. "
        "The rule is at most 1 Battleship per 3 Cruisers; you have 2 Cruisers.",
        "Remove 1 Battleship, or add 1 Cruiser.",
    )


def test_a_condition_that_only_restates_a_rate_is_left_out():
    rate = modifier("increment", "cap", 1, query("greaterThan", 1, "tender"))
    rate["repeats"] = [query(None, 2, "tender")]
    system = game(constraints=[limit("max", 0, "cap")], modifiers=[rate])
    message, _ = said(fleet(system, pick("scout"), pick("tender")))
    assert message.endswith("at most 1 Scout per 2 × Tender; you have 1 Tender.")


def test_a_rate_on_an_unset_limit_asks_for_a_limit():
    rate = modifier("increment", "cap", 1, repeats=[query(None, 500, "any", field="limit::pts")])
    system = game(constraints=[limit("max", 0, "cap")], modifiers=[rate])
    message, remedy = said(fleet(system, pick("scout")))
    assert message.endswith("1 Scout per 500 pts; the list has no pts limit.")
    assert remedy == "Remove 1 Scout, or set the list's limit."


def test_the_condition_that_set_a_limit_is_named():
    needed = modifier("set", "need", 1, query("greaterThan", 750, "any", field="pts"))
    system = game(constraints=[limit("min", 0, "need")], modifiers=[needed])
    assert said(fleet(system, pick("tender"))) == (
        "Fleet needs at least 1 Scout, but has none. This is because Fleet has more than 750 pts.",
        "Add 1 Scout to Fleet.",
    )


def test_the_condition_that_would_raise_a_limit_is_named():
    allowed = modifier("set", "cap", 2, query("atLeast", 1, "tender"))
    system = game(constraints=[limit("max", 0, "cap")], modifiers=[allowed])
    message, _ = said(fleet(system, pick("scout")))
    assert message.endswith("The limit would be 2 if Fleet has at least 1 Tender.")


def test_a_group_names_itself_and_its_place():
    assert said(fleet(documents(), pick("line"))) == (
        "Line Cruiser needs at least 1 choice from Weapons, but has none.",
        "Choose 1 from Weapons.",
    )


@pytest.mark.parametrize(
    ("hidden", "condition", "ending"),
    [
        (False, query("lessThan", 1, "tender"), ", because Fleet has no Tender."),
        (False, query("instanceOf", 0, "fleet"), ", because the force is Fleet."),
        (True, query("atLeast", 2, "tender"), "only if Fleet has at least 2 × Tender."),
    ],
)
def test_the_condition_that_hid_an_entry_is_named(hidden, condition, ending):
    system = game(hidden=hidden, modifiers=[modifier("set", "hidden", not hidden, condition)])
    message, remedy = said(fleet(system, pick("scout")))
    assert message.startswith("Scout is not available in Fleet")
    assert message.endswith(ending)
    assert remedy.startswith("Remove Scout, or ")


def test_the_data_may_word_its_own_warning():
    alone = modifier("add", "warning", "{this} is alone.", query("equalTo", 0, "tender"))
    tree = fleet(game(modifiers=[alone]), pick("scout"))
    assert tree.faults[0].severity == "warning"
    assert said(tree) == ("Scout is alone.", "Change the list so that Fleet has at least 1 Tender.")


def test_alternatives_inside_a_condition_are_bracketed():
    either = [query("atLeast", 1, "tender"), query("atLeast", 2, "scout")]
    shown = modifier("set", "hidden", False, query("atLeast", 5, "any", field="pts"))
    shown["conditionGroups"] = [{"type": "or", "conditions": either}]
    message, _ = said(fleet(game(hidden=True, modifiers=[shown]), pick("scout")))
    assert message.endswith("5 pts and (Fleet has at least 1 Tender or at least 2 × Scout).")


def test_a_limit_that_was_set_twice_is_explained_by_the_last():
    changes = [modifier("set", "cap", n, query("atLeast", n, "tender")) for n in (1, 2)]
    system = game(constraints=[limit("max", 0, "cap")], modifiers=changes)
    message, _ = said(fleet(system, pick("scout", count=3), pick("tender", count=2)))
    assert message == (
        "Fleet has 3 × Scout, but may have at most 2. "
        "This is because Fleet has at least 2 × Tender."
    )


def test_a_way_out_through_something_that_the_data_lacks_is_left_out():
    absent = query("instanceOf", 0, "gone", "primary-catalogue")
    either = {"type": "or", "conditions": [absent, query("atLeast", 1, "tender")]}
    changes = [modifier("set", "cap", 1, absent), modifier("set", "cap", 2)]
    changes[1]["conditionGroups"] = [either]
    message, _ = said(fleet(game(constraints=[limit("max", 0, "cap")], modifiers=changes), SCOUT))
    assert message.endswith("none. The limit would be 2 if Fleet has at least 1 Tender.")


def test_several_rates_are_followed_by_one_list_of_what_you_have():
    rates = [query(None, 2, key) for key in ("cruiser", "tender", "escort")]
    change = modifier("increment", "cap", 1, repeats=rates)
    system = game(constraints=[limit("max", 0, "cap")], modifiers=[change])
    message, _ = said(fleet(system, SCOUT, pick("tender")))
    assert message.endswith("; you have no Cruisers, 1 Tender and no Escorts.")


def test_a_count_is_kept_apart_from_a_name_that_begins_with_a_number():
    message, _ = said(fleet(game(name="3. Raid", constraints=[limit("min", 1)])))
    assert message == "Fleet needs at least 1 × 3. Raid, but has none."


def test_a_share_of_selections_asks_for_whole_ones():
    system = game(constraints=[limit("min", 25, percentValue=True)])
    message, _ = said(fleet(system, pick("tender", count=3)))
    assert message == "Fleet needs at least 1 Scout (25% of its total), but has none."


def test_conditions_are_merged_whatever_words_a_name_holds():
    both = [query("atLeast", 1, "tender"), query("atLeast", 2, "scout")]
    system = game(hidden=True, modifiers=[modifier("set", "hidden", False, *both)])
    system[0]["gameSystem"]["forceEntries"][0]["name"] = "War is Hell (Fleet)"
    message, _ = said(fleet(system, SCOUT))
    assert message.endswith("if War is Hell (Fleet) has at least 1 Tender and at least 2 × Scout.")


def test_a_rate_per_one_entry_leaves_out_the_count_even_before_a_number():
    rate = modifier("increment", "cap", 1, repeats=[query(None, 1, "raid")])
    scout = entry("scout", constraints=[limit("max", 0, "cap")], modifiers=[rate])
    system = [game_system(), catalogue(scout, entry("raid", name="3. Raid"))]
    message, _ = said(fleet(system, SCOUT))
    assert message.endswith("at most 1 Scout per 3. Raid; you have no 3. Raid.")
