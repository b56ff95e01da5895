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


def said(tree):
    [fault] = tree.faults
    return fault.message, fault.remedy


def game(**scout):
    return [game_system(), catalogue(entry("scout", **scout), entry("tender", points=800))]


def test_a_rate_is_given_with_what_the_list_has():
    assert said(fleet(documents(), pick("dreadnought"), LINE, LINE.copy())) == (
        "Fleet has 1 Battleship, but may have none. "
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
