import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.accounts.registry import hand_over
from builder.accounts.viewer import Viewer
from builder.collection import services
from builder.collection.edits import CountEdit
from builder.collection.models import Collection
from tests.support.cast import queries, text_of
from tests.support.lists import army

PAGE, EDIT, IMPORT = "/collection/acta/", "/collection/acta/edit/", "/collection/acta/import/"


def has(person):
    return services.counts(person.viewer, "acta")


def preview(person, text, mode="add"):
    return person.post(IMPORT, {"file": SimpleUploadedFile("a.csv", text.encode()), "mode": mode})


def test_saving_changes_only_the_counts_sent_and_only_ones_own(owner, outsider):
    owner.post(EDIT, {"count.narn/gquan": "2", "count.narn/katoc": "1"})
    owner.post(EDIT, {"count.narn/katoc": "", "count.narn/frazi": "6"})
    assert has(owner) == {"narn/gquan": 2, "narn/frazi": 6}
    assert "8 miniatures" in owner.read("/collection/")
    assert "G'Quan-class Heavy Cruiser,Narn Regime,2,narn/gquan" in owner.read(PAGE + "csv/")
    assert "gquan" not in outsider.read(PAGE + "csv/")
    assert owner.get("/collection/gothic/").status_code == 404


@pytest.mark.parametrize("count", ["-1", "1001", "two"])
def test_a_wrong_count_saves_nothing(owner, count):
    response = owner.post(EDIT, {"count.narn/katoc": "1", "count.narn/gquan": count})
    assert "Heavy Cruiser (Narn Regime) needs a whole number" in text_of(response)
    assert has(owner) == {}


@pytest.mark.parametrize(
    ("mode", "kept"), [("add", {"narn/gquan": 3, "narn/katoc": 1}), ("replace", {"narn/gquan": 2})]
)
def test_an_import_waits_for_its_answers_and_applies_once(owner, mode, kept):
    services.change(
        owner.viewer, "acta", CountEdit(before := {"narn/gquan": 1, "narn/katoc": 1}).apply
    )
    form = preview(owner, "Name,Count\nGQuan,2\nOmgea,4\nTeapot,1", mode).context["hidden"]
    owner.post(IMPORT, form)
    assert has(owner) == before
    form |= {"row-3": "ea-third-age/omega", "row-4": "-"}
    owner.post(IMPORT, form)
    assert "has changed since the preview" in text_of(owner.post(IMPORT, form))
    assert has(owner) == {**kept, "ea-third-age/omega": 4}


def test_an_import_past_the_limit_is_refused(owner):
    assert "the limit is 1,000" in text_of(preview(owner, "Name,Count\nFrazi,600\nFrazi,600"))


def test_signing_in_keeps_the_higher_of_each_count(owner, visitor):
    visitor.get(PAGE)
    visitor.post(EDIT, {"count.narn/gquan": "2", "count.narn/katoc": "1"})
    guest = Viewer(visitor=Collection.objects.get().visitor)
    services.change(
        owner.viewer, "acta", CountEdit({"narn/gquan": 1, "narn/katoc": 3, "narn/frazi": 4}).apply
    )
    hand_over(guest, owner.viewer)
    assert Collection.objects.get().counts == {"narn/gquan": 2, "narn/katoc": 3, "narn/frazi": 4}


def test_the_editor_shows_what_is_missing_at_no_extra_query(owner, outsider, narn):
    services.change(outsider.viewer, "acta", CountEdit({"narn/gquan": 9}).apply)
    assert "only-owned" not in owner.read(narn.get_absolute_url())
    plain = queries(lambda: owner.edit(narn, op="add", entry="narn/glan"))
    services.change(owner.viewer, "acta", CountEdit({"narn/gquan": 2, "narn/katoc": 1}).apply)
    page = owner.get(narn.get_absolute_url())
    assert page.context["view"].links.lacking == (("Ka'Toc-class Battle Destroyer", 1),)
    assert "You own 2 of its hull" in text_of(page)
    assert "has every miniature" in text_of(owner.edit(narn, op="fewer", id="escort"))
    assert "has every miniature" in text_of(owner.edit(narn, op="remove", id="gone"))
    assert queries(lambda: owner.edit(narn, op="more", id="flag")) == plain
    assert "only-owned" not in owner.read(owner.start(army("leader")).get_absolute_url())


def test_the_account_download_has_the_collection(owner):
    services.change(owner.viewer, "acta", CountEdit({"narn/gquan": 2}).apply)
    archive = zipfile.ZipFile(io.BytesIO(owner.get("/account/download/").getvalue()))
    expected = [{"game": "acta", "counts": {"narn/gquan": 2}}]
    assert json.loads(archive.read("collections.json")) == expected


def test_counts_are_the_viewers_own_for_that_game(owner, outsider):
    guest = Viewer(visitor="a" * 64)
    services.change(owner.viewer, "acta", CountEdit({"narn/gquan": 1}).apply)
    services.change(owner.viewer, "tomorrows-war", CountEdit({"leader": 2}).apply)
    services.change(guest, "acta", CountEdit({"narn/katoc": 3}).apply)
    viewers = (owner.viewer, guest, outsider.viewer, Viewer())
    found = [services.counts(viewer, "acta") for viewer in viewers]
    assert found == [{"narn/gquan": 1}, {"narn/katoc": 3}, {}, {}]


GQUAN = "narn/gquan"


def tap(person, **form):
    form = {name.replace("_", f".{GQUAN}"): value for name, value in form.items()}
    return person.post(EDIT, form, headers={"HX-Request": "true"})


def test_a_stale_tab_adds_to_the_count_as_it_is_now_and_only_once(owner):
    tap(owner, count_=4, seen_=0)
    for _ in range(2):
        assert '"narn/gquan": 5' in text_of(tap(owner, step_=1, key="tap"))
    assert has(owner) == {GQUAN: 5}


def test_a_stale_tab_that_types_a_count_is_shown_both(owner):
    tap(owner, count_=4, seen_=0)
    response = tap(owner, count_=2, seen_=1)
    assert (response.status_code, has(owner)) == (409, {GQUAN: 4})
    assert "Saved: 4. Yours: 2." in text_of(response)
    tap(owner, do=response.context["question"].choices[0].query)
    assert has(owner) == {GQUAN: 2}


def test_a_stale_whole_form_leaves_the_counts_that_it_did_not_touch(owner):
    tap(owner, count_=4, seen_=0)
    owner.post(EDIT, {f"count.{GQUAN}": 0, f"seen.{GQUAN}": 0, "count.narn/katoc": 1})
    assert has(owner) == {GQUAN: 4, "narn/katoc": 1}


def test_a_tab_that_was_signed_out_saves_to_nobody(visitor):
    assert tap(visitor, step_=1).status_code == 403
    assert not Collection.objects.exists()
