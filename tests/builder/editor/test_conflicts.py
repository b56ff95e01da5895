"""An edit from a page that is out of date overwrites nothing without asking."""

import lxml.html
import pytest

from builder.editor.forms import form_data, parse_edit
from builder.lists import deletion, edits
from tests.support.cast import counts, now, queries, text_of
from tests.support.lists import document, fleet, pick


def choices(response):
    """What each button of the reply's question sends, by its label."""
    page = lxml.html.fromstring(response.content.decode())
    return {one.text: one.get("value") for one in page.xpath("//*[@role='alert']/div/*")}


@pytest.mark.parametrize(
    ("target", "field", "seen", "theirs", "mine"),
    [
        ({"op": "settings"}, "name", "Kha'Ri", "Theirs", "Mine"),
        ({"op": "settings"}, "notes", "list-secret", "Theirs", "Mine"),
        ({"op": "settings"}, "value.points", "5", "7", "9"),
        ({"op": "update", "id": "flag"}, "name", "G'Tok", "Theirs", "Mine"),
        ({"op": "update", "id": "flag"}, "notes", "ship-secret", "Theirs", ""),
        ({"op": "update", "id": "escort"}, "count", "2", "4", "3"),
        ({"op": "update", "id": "flag"}, "value.crew_quality", "4", "5", "3"),
    ],
)
def test_both_values_are_shown_and_the_player_picks(owner, narn, target, field, seen, theirs, mine):
    sent = {**target, f"seen.{field}": seen}
    assert owner.edit(narn, **sent, **{field: theirs}).status_code == 200
    saved = now(narn).roster

    response = owner.edit(narn, **sent, **{field: mine})
    assert response.status_code == 409
    shown = lxml.html.fromstring(response.content.decode()).xpath("//*[@role='alert']//dd")
    assert [one.text_content() for one in shown] == [theirs, mine or "Nothing"]
    assert now(narn).roster == saved

    assert owner.edit(narn, do=choices(response)["Use mine"]).status_code == 200
    assert now(narn).revision.number == 3
    assert owner.edit(narn, **sent, **{field: mine}).status_code == 200
    assert now(narn).revision.number == 3


def test_a_choice_that_is_itself_out_of_date_asks_again(owner, narn):
    owner.edit(narn, op="settings", name="Second")
    first = owner.edit(narn, op="settings", name="Mine", **{"seen.name": "Kha'Ri"})
    owner.edit(narn, op="settings", name="Third")
    assert owner.edit(narn, do=choices(first)["Use mine"]).status_code == 409
    assert now(narn).roster.name == "Third"


def test_a_whole_form_keeps_what_it_left_alone_and_what_did_not_clash(owner, narn):
    owner.edit(narn, op="update", id="flag", name="Theirs", count="3")
    form = {"op": "update", "id": "flag", "name": "Mine", "notes": "New\r\nnotes", "count": "1"}
    form |= {"seen.name": "G'Tok", "seen.notes": "ship-secret", "seen.count": "1"}
    response = owner.post(f"/lists/{narn.pk}/edit/", form)
    assert response.status_code == 409
    owner.post(f"/lists/{narn.pk}/edit/", {"do": choices(response)["Keep the saved one"]})
    flag = now(narn).roster.find("flag")
    assert (flag.name, flag.notes, flag.count) == ("Theirs", "New\nnotes", 3)


def test_a_scenario_does_not_overwrite_points_that_its_sender_never_saw(owner, narn):
    owner.edit(narn, op="settings", value_points="9")
    sent = {"seen.value.scenario": "", "seen.value.points": "5"}
    response = owner.edit(narn, op="settings", value_scenario="gravity-well", **sent)
    assert (response.status_code, now(narn).verdict.limit) == (409, 9)
    assert choices(response)["Keep the saved one"] is None
    owner.edit(narn, do=choices(response)["Use mine"])
    assert now(narn).verdict.limit == 3


def test_undo_in_a_stale_tab_asks_before_undoing_what_it_never_saw(owner, narn):
    owner.edit(narn, op="more", id="flag", tab="a", revision=1)
    owner.edit(narn, op="add", entry="narn/varnic", tab="b", revision=2)
    response = owner.edit(narn, op="undo", tab="a", revision=2)
    assert response.status_code == 409
    assert "Next to undo: Added Var'Nic" in text_of(response)
    assert now(narn).revision.number == 3
    owner.edit(narn, do=choices(response)["Undo that"], tab="a", revision=2)
    assert counts(narn) == [("gquan", 2), ("katoc", 2)]


def test_a_tabs_own_queued_edits_are_no_conflict(owner, narn):
    for form in (
        {"op": "more", "id": "flag"},
        {"op": "undo"},
        {"op": "redo"},
        {"op": "update", "id": "escort", "name": "Picket", "seen.name": ""},
        {"op": "remove", "id": "escort"},
    ):
        assert queries(lambda form=form: owner.edit(narn, tab="a", revision=1, **form)) <= 9
    assert counts(narn) == [("gquan", 2)]


@pytest.mark.parametrize("op", ["remove", "fewer"])
def test_a_removal_asks_only_if_that_ship_has_changed(owner, narn, op):
    owner.edit(narn, op="update", id="flag", notes="Written elsewhere", tab="b")
    response = owner.edit(narn, op=op, id="flag", tab="a", revision=1)
    assert (response.status_code, len(counts(narn))) == (409, 2)
    assert owner.edit(narn, op="remove", id="escort", tab="a", revision=1).status_code == 200
    owner.edit(narn, do=choices(response)["Remove it anyway"], tab="a")
    assert counts(narn) == []


def test_a_move_asks_if_the_ship_was_moved_elsewhere(owner):
    lines = [
        {**pick(entry), "id": key}
        for key, entry in zip("abs", ("fleet", "fleet", "dn"), strict=True)
    ]
    pool = owner.start(document("ship-types", *lines))
    assert "Move to Fleet" in owner.read(f"/lists/{pool.pk}/move/", id="s")
    owner.edit(pool, op="move", id="s", to="a", tab="a", revision=1)
    assert owner.edit(pool, op="move", id="s", to="b", tab="b", revision=1).status_code == 409
    assert [len(one.selections) for one in now(pool).roster.selections] == [1, 0]


def test_a_stale_history_page_restores_nothing(owner, narn):
    owner.edit(narn, op="more", id="flag")
    owner.edit(narn, op="more", id="escort")
    response = owner.post(f"/lists/{narn.pk}/history/1/restore/", {"revision": 2}, follow=True)
    assert "nothing was restored" in text_of(response)
    assert now(narn).revision.number == 3


def test_text_for_a_ship_that_has_gone_is_shown_back(owner, narn):
    owner.edit(narn, op="remove", id="flag")
    response = owner.edit(narn, op="update", id="flag", notes="Holds <the> centre")
    assert response.status_code == 422
    assert "Holds &lt;the&gt; centre" in response.content.decode()


def test_a_list_in_the_bin_or_deleted_takes_no_edit_and_says_why(owner, narn):
    deletion.set_binned(narn, binned=True)
    response = owner.edit(narn, op="more", id="flag")
    assert (response.status_code, now(narn).revision.number) == (423, 1)
    assert "in the bin" in text_of(response)
    owner.post(f"/lists/{narn.pk}/destroy/")
    response = owner.edit(narn, op="more", id="flag")
    assert response.status_code == 404
    assert "This list was deleted" in text_of(response)


@pytest.mark.parametrize(
    "edit",
    [
        edits.Add(entry="narn/gquan", id="a", new_id="b", revision=3),
        edits.Move(id="a", to=""),
        edits.AddDesign(design=4),
        edits.ForgetPrice(line="a"),
        edits.ChangeRuleset(ruleset="acta", version=2),
        edits.Update(
            id="a", name="", count=2, values={"x": "1"}, seen=edits.Seen(count=1, values={"x": ""})
        ),
    ],
)
def test_an_edit_comes_back_whole_from_its_form(edit):
    assert parse_edit(form_data(edit)) == edit


def test_a_new_id_must_be_free(owner):
    empty = owner.start(fleet("narn"))
    for _ in range(2):
        response = owner.edit(empty, op="add", entry="narn/gquan", new_id="mine")
    assert response.status_code == 422
    assert [(s.id, s.count) for s in now(empty).roster.selections] == [("mine", 1)]
