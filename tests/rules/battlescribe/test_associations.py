"""Associations, steps, and what the survey says of features near them."""

import pytest

from tests.support.battlescribe import codes, entry, fleet, game, modifier, pick, query

BEARER = {"id": "bearer", "min": 1, "max": 1, "scope": "parent", "childId": "rower"}


def galley(association=None, **more):
    flag = entry("flag", associations=[BEARER | (association or {})], **more)
    boat = entry("boat", selectionEntries=[entry("cox")])
    return game(entry("galley", selectionEntries=[flag, entry("rower"), boat]))


def test_an_association_with_a_partner_passes_without_a_warning():
    system = galley()
    assert system.unsupported == ()
    assert codes(fleet(system, pick("galley", pick("flag"), pick("rower", count=3)))) == []
    assert codes(fleet(system, pick("galley"))) == []


def test_a_partner_in_another_unit_does_not_serve():
    tree = fleet(galley(), pick("galley", pick("flag")), pick("galley", pick("rower")))
    [fault] = tree.faults
    assert (fault.code, fault.severity) == ("no-partner", "error")
    assert fault.message.lower() == "flag must be assigned to 1 × rower, but galley has none."


@pytest.mark.parametrize(
    ("association", "found"),
    [
        ({"min": 2, "max": 2}, ["no-partner"]),
        ({"min": 0, "childId": "absent1"}, []),
        ({"scope": "galley"}, []),
        ({"childId": "flag"}, ["no-partner"]),
        ({"childId": "cox", "includeChildSelections": True}, []),
        ({"childId": "cox"}, ["doubtful-limit"]),
        ({"scope": "gone1"}, ["doubtful-limit"]),
        ({"scope": "wing"}, ["doubtful-limit", "not-checked"]),
        ({"min": 2, "max": 1}, ["not-checked"]),
        ({"conditions": [query("atLeast", 1, "any")]}, ["not-checked"]),
    ],
)
def test_partners_are_counted_for_each_copy_of_the_unit(association, found):
    unit = pick("galley", pick("flag"), pick("rower"), pick("boat", pick("cox")), count=2)
    assert sorted(codes(fleet(galley(association), unit))) == found


@pytest.mark.parametrize(
    "change",
    [modifier("set", "bearer", 0), modifier("set", "pts", 5, query("atLeast", 1, "bearer"))],
)
def test_what_depends_on_an_association_still_warns(change):
    tree = fleet(galley(modifiers=[change]), pick("galley", pick("flag"), pick("rower")))
    assert codes(tree) == ["not-checked"]


@pytest.mark.parametrize(("count", "found"), [(10, []), (7, ["doubtful-limit"])])
def test_an_amount_off_its_step_warns(count, found):
    system = game(entry("galley", selectionEntries=[entry("rower", step="5")]))
    assert codes(fleet(system, pick("galley", pick("rower", count=count)))) == found


def test_a_price_that_depends_on_a_characteristic_warns():
    fast = query("atLeast", 1, "any") | {"field": "speed1"}
    kind = {"id": "ship1", "characteristicTypes": [{"id": "speed1"}]}
    system = game(entry("tug", modifiers=[modifier("set", "pts", 5, fast)]), profileTypes=[kind])
    assert codes(fleet(system, pick("tug"))) == ["not-checked"]


def test_a_modifier_of_what_is_never_shown_is_not_listed():
    change = modifier("set", "readme", "Hello", query("near", 1, "any"))
    assert game(entry("tug", modifiers=[change])).unsupported == ()
