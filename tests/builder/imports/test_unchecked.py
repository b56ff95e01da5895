"""A roster whose data is not on the server."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from builder.api import tokens
from builder.clubs.services import library
from builder.events.models import Event, Submission
from builder.houserules.services import imports
from builder.lists import shares
from builder.lists.models import FleetList
from tests.builder.events.test_events import add_format, new_event, submit, table
from tests.support.cast import newest, now, text_of
from tests.support.datafiles import data, ros, rosz
from tests.support.lists import fleet, pdf_text, pick


def bring(person, content=None):
    sent = SimpleUploadedFile("a.rosz", content or rosz())
    return FleetList.objects.get(pk=person.post("/import/", {"file": sent}).url.split("/")[2])


def event_for(owner, club, game):
    new_event(owner, club, game)
    event = Event.objects.get()
    return event, add_format(owner, event)


def test_it_is_read_printed_shared_and_played_as_unchecked(visitor, outsider):
    fleet_list = bring(visitor)
    sheet, link = f"/lists/{fleet_list.pk}/sheet/", shares.create(fleet_list).get_absolute_url()
    table = visitor.post("/play/", {"a": sheet}).url
    pages = [visitor.read(url) for url in ("/lists/", fleet_list.get_absolute_url(), sheet, table)]
    pages += [outsider.read(link), visitor.read(sheet, **{"as": "txt"})]
    pages.append(pdf_text(visitor.get(sheet, {"as": "pdf"}).content))
    for page in pages:
        assert "Unchecked" in page
        assert "Not legal" not in page
    assert "Bring dice" not in outsider.read(link, **{"as": "json"})
    assert visitor.get(sheet, {"as": "png"}).status_code == 200
    assert "Patrol" in visitor.read("/play/")
    for style in ("txt", "md", "bbcode"):
        pasted = outsider.post("/import/", {"text": visitor.read(sheet, **{"as": style})})
        assert "the text of an unchecked roster" in text_of(pasted)
    again = bring(outsider, visitor.get(sheet, {"as": "json"}).content)
    assert now(again).verdict == now(fleet_list).verdict


def test_its_editor_offers_the_upload_and_nothing_to_add(visitor):
    fleet_list = bring(visitor)
    page = visitor.get(fleet_list.get_absolute_url()).content.decode()
    assert 'href="/my-games/upload/"' in page
    assert "data-open-picker" not in page
    assert "Choose a rule set" not in page
    assert fleet_list.emblem == now(fleet_list).emblem


def test_its_rosz_has_the_edits_made_since(visitor, outsider):
    fleet_list = bring(visitor)
    sheet = f"/lists/{fleet_list.pk}/sheet/"
    visitor.edit(fleet_list, op="more", id="s-skiff")
    assert "Download .rosz" in visitor.read(sheet)
    again = now(bring(outsider, visitor.get(sheet, {"as": "rosz"}).content))
    assert (again.verdict.total, len(again.verdict.problems)) == ("90 of 100 points", 1)
    assert again.roster.selections == now(fleet_list).roster.selections


def test_a_library_files_it_under_neither_legal_nor_not_legal(owner, club):
    member, fleet_list = club.memberships.get(user=owner.user), bring(owner)
    illegal = owner.start(fleet("narn", pick("narn/gquan", 30)))
    for one in (fleet_list, illegal):
        library.share(member, one)
    for legal, lists in ((None, {fleet_list, illegal}), (False, {illegal}), (True, set())):
        found = library.listings(member, library.Search(legal=legal))
        assert {one.fleet_list for one in found} == lists


def test_check_and_the_api_say_unchecked_and_not_legal(owner, tmp_path):
    (tmp_path / "a.ros").write_bytes(ros())
    out = io.StringIO()
    with pytest.raises(SystemExit, match="1"):
        call_command("check", "--json", str(tmp_path / "a.ros"), stdout=out)
    bring(owner)
    bearer = {"Authorization": f"Bearer {tokens.issue(owner.user, 'tests')}"}
    for verdict in (
        json.loads(out.getvalue()),
        owner.post("/api/v1/check/", ros(), content_type="application/xml").json(),
        owner.get("/api/v1/lists/", headers=bearer).json()["results"][0],
    ):
        assert (verdict["legal"], verdict["unchecked"]) == (False, True)


def test_one_press_checks_it_once_its_data_is_here(owner):
    fleet_list = bring(owner)
    page = fleet_list.get_absolute_url()
    file = json.loads(owner.get(page + "sheet/", {"as": "json"}).content)
    owner.edit(fleet_list, op="more", id="s-skiff")
    assert now(fleet_list).verdict.spent == 90
    assert "Check this list" not in owner.read(page)
    owner.edit(fleet_list, op="change-ruleset", ruleset="acta", revision=2)
    assert now(fleet_list).verdict.unchecked

    imports.add(data(22), None)
    assert "Check this list" in owner.read(page)
    said = owner.post(page + "rules/", {"revision": 2, "to": "bs-skiffs.1"}, follow=True)
    assert "Skiff: saved as 60 pts, now 66." in text_of(said)
    checked = now(fleet_list)
    assert (checked.verdict.status, checked.verdict.total) == ("Legal", "96 of 100 points")
    assert (checked.roster.snapshot, fleet_list.unchecked) == (None, False)
    assert now(owner.start(file)).ruleset == newest("bs-skiffs")
    owner.edit(fleet_list, op="undo", revision=3)
    assert now(fleet_list).verdict.unchecked


def test_an_event_without_its_data_takes_it_as_unchecked(owner, clubmate, club):
    fleet_list = bring(clubmate)
    event, one = event_for(owner, club, "acta")
    url = f"/events/{event.pk}/formats/{one.pk}/submit/"
    assert "Patrol" in clubmate.read(url)
    assert "the organiser decides" in clubmate.read(url, list=fleet_list.pk)
    submit(clubmate, one, fleet_list)
    assert [(row["Legal"], row["Spent"]) for row in table(owner, event)] == [("unchecked", "60")]
    assert "0 not legal · 1 unchecked" in owner.read(event.get_absolute_url())
    shown = owner.read(f"/events/{event.pk}/submissions/{Submission.objects.get().pk}/")
    assert "Unchecked" in shown
    assert "Bring dice" not in shown
    assert "Unchecked" in pdf_text(owner.get(f"/events/{event.pk}/pack.pdf").content)


def test_an_event_with_its_data_checks_it(owner, clubmate, club):
    fleet_list, other = bring(clubmate), bring(clubmate, ros().replace(b'"skiffs"', b'"other"'))
    imports.add(data(22), None)
    event, one = event_for(owner, club, "bs-skiffs")
    assert "That list is not for Skiffs" in submit(clubmate, one, other)
    submit(clubmate, one, fleet_list)
    assert [(row["Legal"], row["Spent"]) for row in table(owner, event)] == [("yes", "64")]
