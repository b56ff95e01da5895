"""Grouping rows, and moving them as a drop or the menu does."""

import lxml.html
import pytest

from tests.support.cast import now, text_of
from tests.support.lists import army, document, fleet, pick
from tests.support.samples import UNITS


def ship(key, entry, count=1, **options):
    return {**pick(entry, count, name=key, **options), "id": key}


@pytest.fixture
def mixed(owner):
    ships = (
        ship("a", "narn/katoc", 2, squadron="Red"),
        ship("b", "narn/gquan"),
        ship("c", "minbari/nial"),
        ship("d", "narn/katoc"),
    )
    return owner.start(fleet("army-of-light", *ships))


def page_of(html):
    return lxml.html.fromstring(html)


def outline(html):
    """The headings and the names of the rows, from the top."""
    found = page_of(html).xpath("//*[@id='rows']//*[contains(@class, 'heading') or @data-name]")
    return [one.get("data-name") or one.text_content().strip() for one in found]


def order(fleet_list):
    return "".join(selection.id for selection in now(fleet_list).roster.selections)


@pytest.mark.parametrize(
    ("by", "shown"),
    [
        ("", "a, b, c, d"),
        ("level", "Battle×1, b, Skirmish×3, a, d, Patrol×1, c"),
        ("group", "Minbari Federation×1, c, Narn Regime×4, a, b, d"),
        ("subgroup", "Red×2, a, AlphaDrag here to form it, No squadron×3, b, c, d"),
    ],
)
def test_a_grouping_is_remembered_and_is_no_new_version(owner, mixed, by, shown):
    assert outline(text_of(owner.edit(mixed, op="group-by", by=by))) == shown.split(", ")
    assert outline(owner.read(mixed.get_absolute_url())) == shown.split(", ")
    assert (now(mixed).revision.number, order(mixed)) == (1, "abcd")


def test_a_tab_that_goes_on_editing_sees_a_grouping_chosen_since(owner, mixed):
    owner.edit(mixed, op="more", id="b", tab="t", revision=1)
    owner.edit(mixed, op="more", id="b", tab="t", revision=2)
    type(mixed).objects.filter(pk=mixed.pk).update(grouping="level")
    reply = owner.edit(mixed, op="more", id="b", tab="t", revision=3)
    assert outline(text_of(reply))[0] == "Battle×4"


def test_the_subtotals_are_all_that_the_units_cost(owner):
    fleet_list = owner.start(army(*UNITS))
    page = page_of(text_of(owner.edit(fleet_list, op="group-by", by="group")))
    subtotals = page.xpath("//li[@class='heading']//b/text()")
    verdict = now(fleet_list).verdict
    assert sum(int(text.split()[0].replace(",", "")) for text in subtotals) == (
        verdict.spent - sum(charge.points for charge in verdict.charges)
    )


def test_a_list_offers_only_the_groupings_that_it_has(owner):
    fleet_list = owner.start(document("gothic", ship("a", "ship")))
    reply = text_of(owner.edit(fleet_list, op="group-by", by="level"))
    assert (outline(reply), "op=group-by" in reply) == (["a"], False)
    assert owner.edit(fleet_list, op="group-by", by="colour").status_code == 422


@pytest.mark.parametrize(
    ("edit", "after"),
    [
        ({"op": "move", "id": "d", "before": "a"}, "dabc"),
        ({"op": "move", "id": "a", "after": "c"}, "bcad"),
        ({"op": "up", "id": "d", "within": "level"}, "dabc"),
        ({"op": "down", "id": "b", "within": "group"}, "acdb"),
    ],
)
def test_a_move_along_the_list_is_one_edit_to_undo(owner, mixed, edit, after):
    owner.edit(mixed, **edit)
    assert order(mixed) == after
    owner.edit(mixed, op="undo")
    assert order(mixed) == "abcd"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"id": "a", "before": "gone"}, "not there now"),
        ({"id": "a", "before": "a"}, "not there now"),
        ({"id": "a", "before": "b", "after": "c"}, "not both"),
        ({"id": "c", "subgroup": "Red"}, "cannot join a squadron"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(owner, mixed, edit, cause):
    assert cause in text_of(owner.edit(mixed, op="move", **edit))
    assert now(mixed).revision.number == 1


def test_the_menu_moves_a_ship_between_squadrons(owner, mixed):
    for label, options in (("A new squadron", {"squadron": "Alpha"}), ("No squadron", {})):
        menu = page_of(owner.read(f"/lists/{mixed.pk}/move/", id="a"))
        owner.edit(mixed, do=menu.xpath(f"//*[@aria-label='Move to {label}']/@value")[0])
        assert now(mixed).roster.find("a").options == options


def test_a_squadron_changed_elsewhere_is_not_overwritten_unseen(owner, mixed):
    owner.edit(mixed, op="move", id="b", subgroup="Blue", tab="x", revision=1)
    stale = {"op": "move", "id": "b", "tab": "y", "revision": 1}
    assert owner.edit(mixed, **stale, subgroup="Red").status_code == 409
    assert owner.edit(mixed, **stale, after="d").status_code == 200
    assert now(mixed).roster.find("b").options == {"squadron": "Blue"}


def test_only_a_new_design_opens_on_its_fields(owner):
    fleet_list = owner.start(army())
    added = page_of(text_of(owner.edit(fleet_list, op="add", entry="infantry")))
    key = now(fleet_list).roster.selections[0].id
    opened = page_of(owner.read(fleet_list.get_absolute_url(), open=key))
    drawers = [page.get_element_by_id(f"edit-{key}") for page in (added, opened)]
    assert ["open" in drawer.attrib for drawer in drawers] == [True, False]
