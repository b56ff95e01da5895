"""The view model, and the replies that are made from it."""

import re

import lxml.html
import pytest

from builder.editor.viewmodel import editor_view
from builder.lists.evaluation import EvaluatedList
from tests.support.cast import now, text_of
from tests.support.lists import army, fleet, pick
from tests.support.samples import SHIPS, UNITS


def versions(response):
    return re.findall(r'data-version="(\w+)"', response.content.decode())


def test_the_view_model_needs_no_request_and_no_query(narn, django_assert_num_queries):
    stored = now(narn)
    assert stored.verdict.legal
    again = EvaluatedList(stored.roster, stored.ruleset, stored.revision)
    with django_assert_num_queries(0):
        view = editor_view(again, {"flag", "gone"}, {"narn/katoc": 2})
    assert view == editor_view(stored, {"flag", "gone"}, {"narn/katoc": 2})
    assert [(row.head.name, row.head.copies, bool(row.panel)) for row in view.rows] == [
        ("G'Tok", 1, True),
        ("", 2, False),
    ]
    assert view.unfolded == ("flag",)
    assert view.links.lacking == (("G'Quan-class Heavy Cruiser", 1),)


@pytest.mark.parametrize("unfold", [False, True])
@pytest.mark.parametrize("listed", [fleet("army-of-light", *SHIPS, points=13), army(*UNITS)])
def test_an_edits_reply_holds_only_what_changed(owner, listed, unfold):
    fleet_list = owner.start(listed)
    first, second = (s.id for s in now(fleet_list).roster.selections[:2])
    shown = owner.get(fleet_list.get_absolute_url(), {"open": second * unfold})
    reply = owner.edit(
        fleet_list, op="more", id=first, open=second * unfold, have=",".join(versions(shown))
    )
    assert len(reply.content) <= 12_000
    page = lxml.html.fromstring(reply.content.decode())
    assert page.xpath("//*[@data-count]/@data-id") == [first]
    assert "data-keep" in page.get_element_by_id("picker").attrib


@pytest.mark.parametrize(
    ("listed", "change"),
    [
        (
            fleet("army-of-light", "ea-third-age/omega", *SHIPS, points=13),
            {"value_crew_quality": 5},
        ),
        (army(*UNITS), {"name": "Vanguard"}),
    ],
)
def test_an_edit_in_an_open_card_leaves_out_the_rest_of_the_card(owner, listed, change):
    fleet_list = owner.start(listed)
    first = now(fleet_list).roster.selections[0].id
    have = ",".join(versions(owner.get(fleet_list.get_absolute_url(), {"open": first})))
    reply = owner.edit(fleet_list, op="update", id=first, open=first, have=have, **change)
    assert now(fleet_list).revision.number == 2
    assert len(reply.content) <= 12_000


def test_the_picker_comes_again_only_when_its_rows_change(owner, narn):
    have = ",".join(versions(owner.get(narn.get_absolute_url())))
    full = owner.edit(narn, op="more", id="flag", have=have)
    assert "Over budget" in text_of(full)
    assert 'class="offer' not in text_of(full)
    assert 'id="o-minbari/sharlin"' in text_of(
        owner.edit(narn, op="settings", value_fleet="minbari", have=have)
    )


def test_a_wrong_value_is_never_shown_as_one_that_merely_equals_it(owner):
    for value, text in ((True, "true"), (1, "1")):
        wrong = owner.start(fleet("narn", {**pick("narn/gquan", crew_quality=value), "id": "a"}))
        page = owner.read(wrong.get_absolute_url(), open="a")
        assert f'name="seen.value.crew_quality" value="{text}"' in page


def test_a_row_does_not_repeat_what_the_whole_fleet_takes(owner):
    fleet_list = owner.start(fleet("narn", *["narn/gquan"] * 4))
    flags = re.findall(r'<p class="flag">(.*?)</p>', owner.read(f"/lists/{fleet_list.pk}/"))
    assert flags == ["Removing this would save points."] * 2


def test_a_problem_with_several_rows_is_spelled_out_on_the_first(owner):
    fleet_list = owner.start(fleet("isa", "narn/frazi", "minbari/nial"))
    first, second = re.findall(r'<p class="flag">(.*?)</p>', owner.read(f"/lists/{fleet_list.pk}/"))
    assert (first[:20], second) == ("Allies must all come", "ISA allies")
