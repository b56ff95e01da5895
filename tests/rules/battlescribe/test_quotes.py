"""An offer's price is kept between lists, and must be what it would be if worked out afresh."""

import pytest

from tests.support.battlescribe import codes, entry, fleet, game, limit, modifier, pick, query


def dearer_if(condition):
    """A ship whose compulsory gun costs 15 and not 10 if the condition holds."""
    gun = entry("gun", points=10, constraints=[limit("min", 1)])
    gun["modifiers"] = [modifier("increment", "pts", 5, condition)]
    return entry("ship", points=100, category="cruiser", selectionEntries=[gun])


def ship(system, *selections, points=None):
    tree = fleet(system, *selections, points=points)
    return next(one for one in tree.choices(tree.root.children[0]) if one.entry == "ship")


@pytest.mark.parametrize(
    "condition",
    [
        query("atLeast", 1, "tender"),
        query("atLeast", 1, "tender", scope="roster"),
        query("atLeast", 1, "any", scope="escort"),
        query("atLeast", 1, "any", scope="tender"),
        query("atLeast", 1, "any", field="pts"),
        query("instanceOf", 1, "tender", scope="escort"),
    ],
)
def test_a_kept_price_follows_whatever_it_asked_of_the_list(condition):
    tender = entry("tender", points=20, category="escort", selectionEntries=[entry("crane")])
    system = game(dearer_if(condition), tender)
    lists = [(), (pick("tender", pick("crane")),)] * 2
    assert [ship(system, *held).costs["pts"] for held in lists] == [110, 115] * 2


def test_a_kept_price_follows_the_limit():
    system = game(dearer_if(query("atLeast", 1000, "any", scope="roster", field="limit::pts")))
    assert [ship(system, points=n).costs["pts"] for n in (500, 1000, 500)] == [110, 115, 110]


def test_a_kept_price_follows_the_modifiers_that_other_selections_send():
    tax = modifier("increment", "pts", 7, scope="force", affects="entries.ship")
    system = game(entry("ship", points=100), entry("tender", modifiers=[tax]))
    lists = [(), (pick("tender"),), (pick("tender"), pick("tender")), ()]
    assert [ship(system, *held).costs["pts"] for held in lists] == [100, 107, 114, 100]


def test_a_price_is_not_worked_out_again_after_an_edit_that_it_did_not_ask_about():
    system = game(dearer_if(query("atLeast", 1, "tender")), entry("tender"), entry("tug"))
    assert ship(system).costs is ship(system, pick("tug")).costs


def test_a_limit_sees_an_offers_defaults_when_its_price_was_kept():
    armed = modifier("set", "most", 1, query("atLeast", 1, "gun", scope="self"))
    gun = entry("gun", constraints=[limit("min", 1)])
    limits = {"constraints": [limit("max", 3, "most")], "modifiers": [armed]}
    system = game(entry("ship", selectionEntries=[gun], **limits))
    for _ in range(2):
        assert "at most 1 " in ship(system, pick("ship", pick("gun"))).obstacle


def test_a_minimum_on_an_entrys_own_contents_applies_only_once_it_is_chosen():
    crewed = limit("min", 1, scope="self", childId="crew")
    system = game(entry("ship", constraints=[crewed], selectionEntries=[entry("crew")]))
    lists = [(), (pick("ship"),), (pick("ship", pick("crew")),)]
    assert [codes(fleet(system, *held)) for held in lists] == [[], ["too-few"], []]


def test_of_two_options_with_one_id_only_the_last_has_its_minimum_checked():
    def group(key, **more):
        return {"id": key, "name": key, "selectionEntries": [entry("gun", **more)]}

    groups = [group("port", constraints=[limit("min", 1)]), group("starboard")]
    for order, faults in (groups, 0), (groups[::-1], 1):
        system = game(entry("ship", selectionEntryGroups=order))
        assert len(fleet(system, pick("ship")).faults) == faults
