import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.clubs.services import library
from builder.lists.models import FleetList
from tests.support.cast import Person, counts, now, queries, text_of
from tests.support.lists import fleet


def test_my_lists_shows_verdicts_and_searches_by_name_fleet_and_ship(owner, narn):
    owner.start(fleet("vree", "vree/xill", name="Saucers", points=1, level="patrol"))
    assert "Not legal" in owner.read("/lists/")
    for words in ("khari", "narn gquan", "G’Tok"):
        page = owner.read("/lists/", q=words)
        assert "Kha'Ri" in page
        assert "Saucers" not in page


def test_my_lists_keeps_its_query_count_as_it_grows(owner, narn):
    few = queries(lambda: owner.get("/lists/"))
    for _ in range(30):
        owner.start(fleet("narn"))
    assert queries(lambda: owner.get("/lists/")) == few


def test_a_duplicate_goes_its_own_way(owner, narn):
    owner.post(f"/lists/{narn.pk}/duplicate/")
    copy = FleetList.objects.get(name="Kha'Ri (copy)")
    owner.edit(copy, op="remove", id="flag")
    assert (len(counts(narn)), len(counts(copy))) == (2, 1)


def test_a_list_is_destroyed_only_from_the_bin(owner, narn):
    assert owner.post(f"/lists/{narn.pk}/destroy/").status_code == 404
    owner.post(f"/lists/{narn.pk}/share/", {"fixed": "on"})
    owner.post(f"/lists/{narn.pk}/delete/")
    assert "Kha'Ri" in owner.read("/bin/")
    assert "Kha'Ri" not in owner.read("/lists/")
    owner.post(f"/lists/{narn.pk}/destroy/")
    assert not FleetList.objects.exists()


def test_a_visitors_list_is_private_until_the_recovery_link_is_used(visitor):
    url, other = visitor.start(fleet("narn")).get_absolute_url(), Person()
    own = other.start(fleet("vree")).get_absolute_url()
    assert other.get(url).status_code == Person().get(url).status_code == 404
    link = re.search(r"/recover/[\w-]+/", visitor.read("/lists/"))[0]
    assert "open to anyone who has this link" in other.read(link)
    assert other.get(url).status_code == 404
    other.post(link)
    assert [other.get(url).status_code, other.get(own).status_code] == [200, 200]


def test_an_exported_list_comes_back_without_loss(owner, outsider, narn):
    exported = owner.get(f"/lists/{narn.pk}/sheet/?as=json").content
    upload = SimpleUploadedFile(
        "list.json", exported.decode().replace("\n", "\r\n").encode("utf-16")
    )
    url = outsider.post("/import/", {"file": upload}).url
    assert outsider.get(f"{url}sheet/?as=json").content == exported
    assert json.loads(exported)["ruleset"].keys() == {"id", "version", "digest"}


def test_a_bad_file_names_its_fault_and_keeps_what_was_pasted(owner):
    response = owner.post("/import/", {"text": '{"game": "acta",\n "selections": [}'})
    assert response.status_code == 400
    assert "Line 2, column 17" in text_of(response)
    assert '"selections": [}' in text_of(response)
    assert not FleetList.objects.exists()


def test_a_list_for_unknown_rules_is_kept_and_can_be_moved(owner):
    ruleset = {"id": "acta", "version": 1, "digest": "0" * 64}
    kept = owner.start({**fleet("narn", "narn/gquan"), "ruleset": ruleset})
    assert [problem.code for problem in now(kept).verdict.problems] == ["unknown-ruleset"]
    assert owner.get(f"/lists/{kept.pk}/sheet/?as=json").json()["ruleset"] == ruleset
    assert owner.get(f"/lists/{kept.pk}/sheet/?as=pdf").status_code == 200
    assert "2 of 5 raid points" in owner.read(f"/lists/{kept.pk}/rules/", to="acta.2")
    assert now(kept).ruleset is None
    owner.post(f"/lists/{kept.pk}/rules/", {"to": "acta.2"})
    assert now(kept).verdict.legal


@pytest.mark.sqlite
def test_every_example_on_a_games_page_can_be_opened_and_copied(visitor):
    games = re.findall(r'href="(/new/[^"]+)"', visitor.read("/"))
    links = re.findall(r'href="(/examples/[^"]+)"', "".join(map(visitor.read, games)))
    assert len(links) >= 5
    for link in links:
        assert visitor.get(link + "?as=pdf").status_code == 200
        assert ">Legal</h2>" in text_of(visitor.post(link, follow=True))


@pytest.mark.parametrize(
    ("faction", "ship", "words"),
    [
        ("army-of-light", "narn/gquan", "narn"),
        ("army-of-light", "narn/gquan", "light narn regime"),
        ("league", "vree/xill", "vree"),
        ("isa", "minbari/sharlin", "minbari"),
    ],
)
def test_a_list_is_found_by_its_member_fleets_at_home_and_in_the_library(
    owner, club, faction, ship, words
):
    member = club.memberships.get(user=owner.user)
    mixed = owner.start(fleet(faction, ship, name="Mixed"))
    for one in (mixed, owner.start(fleet(faction, "drazi/warbird", name="Other"))):
        library.share(member, one)
    assert list(owner.get("/lists/", {"q": words}).context["page"]) == [mixed]
    for search in (library.Search(q=words), library.Search(fleet=words)):
        assert [one.fleet_list for one in library.listings(member, search)] == [mixed]


def test_new_list_leads_past_the_recent_lists_to_the_games(owner, narn):
    first_page = owner.read("/")
    assert first_page.index('href="#games"') < first_page.index(narn.get_absolute_url())
    assert 'id="games"' in first_page
    assert 'href="/#games"' in owner.read("/lists/")
