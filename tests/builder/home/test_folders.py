import io
import json
import re
import zipfile
from dataclasses import replace
from datetime import timedelta

import pypdf
import pytest
from django.utils import timezone

from builder.accounts.registry import hand_over
from builder.accounts.viewer import Viewer
from builder.core import jobs
from builder.lists import folders, shares
from builder.lists.models import FleetList, Folder
from builder.upkeep.services import retention
from tests.support.cast import queries, text_of
from tests.support.lists import army, fleet, pdf_text, pick


@pytest.fixture
def vree(owner):
    return owner.start(fleet("vree", "vree/xill", name="Saucers"))


def send(person, action, *lists, **form):
    form["list"] = [one.pk for one in lists]
    return person.post(f"/ticked/{action}/", form, follow=True)


def shown(person, **query):
    return {one.name for one in person.get("/lists/", query).context["page"]}


def test_a_folder_shows_its_own_lists_and_a_search_covers_all(owner, narn, vree):
    assert "Kha'Ri is now in League" in text_of(send(owner, "move", narn, name=" League "))
    league = Folder.objects.get().pk
    assert shown(owner, folder=league) == {"Kha'Ri"}
    assert shown(owner, folder="none") == shown(owner, folder=league, q="vree") == {"Saucers"}
    assert shown(owner) == shown(owner, folder="deleted") == {"Kha'Ri", "Saucers"}
    send(owner, "move", narn, to="none")
    assert shown(owner, folder=league) == set()


def test_a_list_stays_in_its_folder_through_edits_the_bin_and_duplication(owner, narn):
    owner.edit(narn, op="more", id="flag", tab="one", revision=1)
    send(owner, "move", narn, name="League")
    owner.edit(narn, op="more", id="flag", tab="one", revision=2)
    for action in ("delete", "undelete", "duplicate"):
        owner.post(f"/lists/{narn.pk}/{action}/")
    assert shown(owner, folder=Folder.objects.get().pk) == {"Kha'Ri", "Kha'Ri (copy)"}


def test_deleting_a_folder_keeps_its_lists(owner, narn, vree):
    send(owner, "move", narn, vree, name="League")
    owner.post(f"/folders/{(gone := Folder.objects.get().pk)}/delete/")
    assert shown(owner, folder="none") == {"Kha'Ri", "Saucers"}
    assert "has been deleted, so nothing" in text_of(send(owner, "move", narn, to=gone))


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "a name"), ("x" * 61, "the limit is 60"), ("a\x07", "U+0007"), ("LEAGUE", "already")],
)
def test_a_bad_name_is_refused_with_its_cause(owner, name, cause):
    folders.named(owner.viewer, "League")
    url = f"/folders/{folders.named(owner.viewer, 'Old').pk}/rename/"
    assert cause in text_of(owner.post(url, {"name": name}, follow=True))
    owner.post(url, {"name": "Older"})
    assert [folder.name for folder in Folder.objects.all()] == ["League", "Older"]


def test_a_name_makes_one_folder_up_to_the_limit(owner, settings):
    settings.LIMITS = replace(settings.LIMITS, folders=1)
    for name in ("League", "league", "Other"):
        response = owner.post("/folders/new/", {"name": name}, follow=True)
    assert "The limit is 1 folder." in text_of(response)
    assert Folder.objects.get().name == "League"


def test_folders_add_no_queries(owner, narn):
    few = queries(lambda: owner.get("/lists/"))
    for number in range(8):
        send(owner, "move", owner.start(army()), name=f"Folder {number}")
    assert queries(lambda: owner.get("/lists/")) == few


def test_a_visitors_folders_join_those_of_the_account(owner, visitor, narn):
    send(owner, "move", narn, name="League")
    for name in ("league", "Ideas"):
        send(visitor, "move", theirs := visitor.start(army(name=name)), name=name)
    hand_over(Viewer(visitor=theirs.visitor), owner.viewer)
    archive = zipfile.ZipFile(io.BytesIO(owner.get("/account/download/").getvalue()))
    found = {one["name"]: len(one["lists"]) for one in json.loads(archive.read("folders.json"))}
    assert found == {"Ideas": 1, "League": 2}
    owner.post("/account/delete/", {"password": "a long password"})
    assert not Folder.objects.exists()


def test_tidying_takes_only_the_old_folders_of_a_visitor_with_no_lists(owner, visitor):
    visitor.start(army())
    visitor.post("/folders/new/", {"name": "Active"})
    folders.named(owner.viewer, "Member")
    folders.named(Viewer(visitor="a" * 64), "Abandoned")
    Folder.objects.update(created_at=timezone.now() - timedelta(4000))
    retention.tidy(retention.Policy())
    assert [folder.name for folder in Folder.objects.all()] == ["Active", "Member"]


def test_binning_several_lists_can_be_undone(owner, narn, vree):
    page = text_of(send(owner, "bin", narn, vree))
    assert "2 lists are in the bin" in page
    assert shown(owner) == set()
    owner.post(
        "/ticked/restore/", {"list": re.findall(r'"hidden" name="list" value="(\w+)"', page)}
    )
    assert shown(owner) == {"Kha'Ri", "Saucers"}


def test_a_name_stays_text_beside_the_undo_button(owner):
    page = send(owner, "bin", owner.start(army(name="<i>Mine"))).content.decode()
    assert "&lt;i&gt;Mine is in the bin" in page


def test_several_lists_are_destroyed_only_if_all_are_in_the_bin(owner, narn, vree):
    send(owner, "bin", narn)
    assert "nothing was deleted" in text_of(send(owner, "destroy", narn, vree))
    send(owner, "bin", vree)
    assert "2 lists are deleted for good" in text_of(send(owner, "destroy", narn, vree))
    assert not FleetList.objects.exists()


@pytest.mark.parametrize("action", ["move", "pdf", "bin", "restore", "destroy"])
def test_nothing_is_done_if_a_list_is_someone_elses(outsider, narn, action):
    own = outsider.start(army())
    assert "Nothing was done" in text_of(send(outsider, action, own, narn, name="Mine"))
    assert "Tick the lists first" in text_of(send(outsider, action))
    assert FleetList.objects.filter(binned_at=None, folder=None).count() == 2


def test_several_lists_print_as_one_pdf_each_as_it_would_alone(owner, narn, vree):
    shares.create(narn)
    content = send(owner, "pdf", vree, narn).content
    assert [one.title for one in pypdf.PdfReader(io.BytesIO(content)).outline] == [
        "Saucers",
        "Kha'Ri",
    ]
    alone = [owner.get(f"/lists/{one.pk}/sheet/?as=pdf").content for one in (vree, narn)]
    assert pdf_text(content) == " ".join(map(pdf_text, alone))


def test_a_pack_past_a_limit_is_refused_before_it_takes_a_turn(owner, vree, settings, monkeypatch):
    monkeypatch.setattr(jobs, "_free_slot", lambda *_: pytest.fail("It took a turn"))
    big = [owner.start(fleet("narn", pick("narn/katoc", 160))) for _ in range(2)]
    assert "limit of 300 cards" in text_of(send(owner, "pdf", *big))
    settings.LIMITS = replace(settings.LIMITS, printed_lists=2)
    assert "3 lists; the limit is 2" in text_of(send(owner, "pdf", vree, *big, layout="summary"))
