import pytest

from builder.accounts.registry import hand_over
from builder.lists import deletion, recent
from tests.support.cast import counts, now, queries, text_of
from tests.support.lists import army, fleet, pick


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"op": "add", "entry": "narn/katoc"}, [("gquan", 1), ("katoc", 3)]),
        ({"op": "add", "entry": "narn/gquan"}, [("gquan", 1), ("katoc", 2), ("gquan", 1)]),
        ({"do": "op=more&id=flag"}, [("gquan", 2), ("katoc", 2)]),
        ({"op": "fewer", "id": "escort"}, [("gquan", 1), ("katoc", 1)]),
        ({"op": "fewer", "id": "flag"}, [("katoc", 2)]),
        ({"op": "remove", "id": "escort"}, [("gquan", 1)]),
        ({"op": "duplicate", "id": "flag"}, [("gquan", 1), ("gquan", 1), ("katoc", 2)]),
        ({"op": "split", "id": "escort"}, [("gquan", 1), ("katoc", 1), ("katoc", 1)]),
        ({"op": "up", "id": "escort"}, [("katoc", 2), ("gquan", 1)]),
        ({"op": "down", "id": "flag"}, [("katoc", 2), ("gquan", 1)]),
        ({"op": "update", "id": "escort", "count": "7"}, [("gquan", 1), ("katoc", 7)]),
    ],
)
def test_an_edit_is_saved_and_can_be_undone_and_redone(owner, narn, form, expected):
    assert owner.edit(narn, **form).status_code == 200
    assert counts(narn) == expected
    assert "Undid: " in text_of(owner.edit(narn, op="undo"))
    assert counts(narn) == [("gquan", 1), ("katoc", 2)]
    owner.edit(narn, op="redo")
    assert counts(narn) == expected
    assert narn.head == 4


def test_undo_walks_back_through_several_edits_and_a_new_edit_ends_redo(owner, narn):
    for _ in range(3):
        owner.edit(narn, op="more", id="escort")
    seen = []
    for op in ("undo", "undo", "redo", "undo", "undo", "redo", "redo", "redo", "undo"):
        owner.edit(narn, op=op)
        seen.append(counts(narn)[1][1])
    assert seen == [4, 3, 4, 3, 2, 3, 4, 5, 4]
    owner.edit(narn, op="remove", id="flag")
    assert "nothing to redo" in text_of(owner.edit(narn, op="redo"))


@pytest.mark.parametrize("op", ["more", "undo"])
def test_a_retried_request_does_nothing_twice(owner, narn, op):
    owner.edit(narn, op="more", id="flag")
    owner.edit(narn, op=op, id="flag", key="tap")
    owner.edit(narn, op="more", id="escort")
    before = counts(narn)
    assert owner.edit(narn, op=op, id="flag", key="tap").status_code == 200
    assert counts(narn) == before


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"op": "more", "id": "gone"}, "no longer in the list"),
        ({"op": "add", "id": "gone", "entry": "narn/gorith"}, "no longer in the list"),
        ({"op": "add", "entry": "narn/nothing"}, "not in A Call to Arms"),
        ({"op": "update", "id": "flag", "count": "0"}, "whole number of 1 or more"),
        ({"op": "update", "id": "flag", "count": "1001"}, "limit of 1,000"),
        ({"op": "update", "id": "flag", "name": "x" * 201}, "the limit is 200"),
        ({"op": "settings", "notes": "a\0b"}, "U+0000"),
        ({"op": "undo"}, "nothing to undo"),
        ({"op": "explode"}, "not an edit"),
    ],
)
def test_a_refused_edit_names_the_cause_and_shows_the_list(owner, narn, form, cause):
    response = owner.edit(narn, **form)
    assert response.status_code == 422
    assert cause in text_of(response)
    assert "G'Tok" in text_of(response)
    assert now(narn).revision.number == 1


def test_a_wrong_value_is_kept_and_flagged(owner, narn):
    response = owner.edit(narn, op="update", id="flag", value_crew_quality="9")
    assert "Crew quality cannot be 9" in text_of(response)
    assert now(narn).roster.find("flag").options == {"crew_quality": 9}
    assert not narn.legal


def test_an_unknown_setting_can_be_removed(owner):
    mistyped = owner.start(fleet("narn", "narn/gquan", hyperspce=True))
    assert not mistyped.legal
    owner.edit(mistyped, op="settings", value_hyperspce="")
    assert now(mistyped).verdict.legal


def test_choosing_a_scenario_sets_its_points(owner, narn):
    owner.edit(narn, op="settings", value_scenario="gravity-well", value_points="5")
    assert now(narn).verdict.total == "3 of 3 raid points"


def test_saving_a_whole_form_leaves_defaults_following_the_army(owner):
    force = owner.start(army({**pick("salvo/light-mortar"), "id": "m"}))
    owner.edit(force, op="update", id="m", name="Support", value_tech_level="1")
    owner.edit(force, op="settings", value_tech_level="2")
    assert now(force).verdict.facts["support"] == 45


@pytest.mark.parametrize("form", [{"op": "add", "entry": "narn/katoc", "key": "k"}, {"op": "undo"}])
def test_an_edit_takes_at_most_nine_queries_at_any_size(owner, form):
    taken = []
    for size in (3, 100):
        fleet_list = owner.start(fleet("narn", *["narn/gquan"] * size))
        owner.edit(fleet_list, op="add", entry="narn/varnic")
        taken.append(queries(lambda fleet_list=fleet_list: owner.edit(fleet_list, **form)))
    assert taken[0] == taken[1] <= 9


def test_the_edit_after_a_tabs_own_reads_nothing_back(owner, narn):
    owner.edit(narn, op="more", id="flag", tab="a", revision=1)
    form = {"op": "more", "id": "flag", "tab": "a", "revision": 2, "key": "k", "collects": "no"}
    assert queries(lambda: owner.edit(narn, **form)) == 6
    assert queries(lambda: owner.edit(narn, **form)) == 6
    assert counts(narn) == [("gquan", 3), ("katoc", 2)]


@pytest.mark.parametrize(
    ("meanwhile", "status", "expected"),
    [("edit", 200, 4), ("retry", 200, 3), ("bin", 423, 2), ("give away", 404, 2)],
)
def test_what_another_server_process_did_meanwhile_is_not_overlooked(
    owner, outsider, narn, meanwhile, status, expected
):
    owner.edit(narn, op="more", id="flag", tab="a", revision=1)
    form, kept = (
        {"op": "more", "id": "flag", "tab": "a", "revision": 2, "key": "k"},
        recent.take(narn.pk),
    )
    if meanwhile == "bin":
        deletion.set_binned(narn, binned=True)
    elif meanwhile == "give away":
        hand_over(owner.viewer, outsider.viewer)
    else:
        owner.edit(narn, **{**form, "key": "k" if meanwhile == "retry" else "other"})
    recent.keep(narn.pk, kept, 1)
    assert owner.edit(narn, **form).status_code == status
    assert counts(narn)[0] == ("gquan", expected)


def test_restoring_a_revision_is_itself_undoable(owner, narn):
    owner.edit(narn, op="remove", id="flag")
    assert "Removed G'Tok" in owner.read(f"/lists/{narn.pk}/history/")
    owner.post(f"/lists/{narn.pk}/history/1/restore/")
    assert counts(narn) == [("gquan", 1), ("katoc", 2)]
    owner.edit(narn, op="undo")
    assert counts(narn) == [("katoc", 2)]


def test_a_saved_design_serves_only_its_owner(owner, outsider):
    squad = {**pick("infantry", 3, pick("extra", name="SAW", cost=8), name="Rifles"), "id": "s"}
    first, second, theirs = owner.start(army(squad)), owner.start(army()), outsider.start(army())
    owner.edit(first, op="save-design", id="s")
    design = owner.user.designs.get()
    owner.edit(second, op="add-design", design=design.pk)
    assert now(second).verdict.spent == 38
    assert outsider.edit(theirs, op="add-design", design=design.pk).status_code == 422
    assert "Rifles" not in outsider.read(f"/lists/{theirs.pk}/designs/")
    owner.post(f"/lists/{second.pk}/designs/{design.pk}/forget/")
    assert not owner.user.designs.exists()


def test_saving_an_unnamed_design_again_does_not_double_it(owner):
    squads = {**pick("infantry"), "id": "a"}, {**pick("infantry", 1, "extra"), "id": "b"}
    fleet_list = owner.start(army(*squads))
    for key in "aab":
        owner.edit(fleet_list, op="save-design", id=key)
    assert owner.user.designs.count() == 2


def test_a_switch_set_to_neither_true_nor_false_is_flagged(owner, narn):
    owner.edit(narn, op="settings", value_hyperspace="1")
    assert [problem.setting for problem in now(narn).verdict.errors] == ["hyperspace"]
