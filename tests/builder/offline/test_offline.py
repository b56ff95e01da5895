import re
import struct

import pytest
from django.contrib.staticfiles import finders

from builder.battles.services import battles
from builder.lists import shares
from builder.lists.examples import examples
from builder.lists.models import Share
from builder.offline.middleware import COOKIE, HEADER
from builder.offline.version import fingerprint, version
from rules.engine import listfile
from tests.support.cast import now, text_of
from tests.support.lists import army, fleet

KEEP = {"Battleline-Keep": "1"}


def plan(person, thing):
    return person.get("/offline/plan/", {"a": thing.get_absolute_url()})


def test_the_version_follows_the_files_and_not_their_place(tmp_path):
    one, other = tmp_path / "one", tmp_path / "other"
    for folder in (one, other):
        (folder / "js").mkdir(parents=True)
        (folder / "js/a.js").write_text("1")
    assert fingerprint([one]) == fingerprint([other])
    (other / "js/a.js").write_text("2")
    assert fingerprint([one]) != fingerprint([other])


def test_the_worker_is_never_cached_and_changes_with_the_version(visitor):
    reply = visitor.get("/service-worker.js")
    assert (reply["Content-Type"], reply["Cache-Control"]) == ("text/javascript", "no-cache")
    assert version() in reply.text


def test_the_manifests_icons_have_the_sizes_that_it_gives(visitor):
    icons = visitor.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with open(finders.find(icon["src"].removeprefix("/static/").split("?")[0]), "rb") as png:  # noqa: PTH123
            assert "{}x{}".format(*struct.unpack(">II", png.read(24)[16:])) == icon["sizes"]


def test_our_own_error_pages_say_that_they_are_ours(visitor):
    assert visitor.get("/nowhere/")[HEADER] == version()


def test_every_page_of_a_plan_can_be_fetched_and_says_that_it_is_a_copy(owner):
    found = plan(owner, owner.start(fleet("narn", "narn/gquan"))).json()
    for address in (*found["pages"], found["play"]):
        assert "data-kept-copy" in owner.get(address, headers=KEEP).text
        assert "data-kept-copy" not in owner.get(address).text
    assert owner.get(found["extras"][0], headers=KEEP).content.startswith(b"%PDF")


def test_a_plans_stamp_changes_only_with_its_list(owner):
    one, other = owner.start(army()), owner.start(army())
    before = plan(owner, one).json()["stamp"]
    owner.edit(other, op="add", entry="leader")
    assert plan(owner, one).json()["stamp"] == before
    owner.edit(one, op="add", entry="leader")
    assert plan(owner, one).json()["stamp"] != before


def test_a_battle_has_a_plan_for_its_players_alone(owner, visitor, outsider):
    mine = owner.start(fleet("narn", "narn/gquan"))
    battle = battles.start(owner.viewer, now(mine))
    before = plan(owner, battle).json()
    visitor.post(battle.sides.get(number=1).join_url, {"player": "Londo"})
    assert plan(visitor, battle).json()["pages"] == [battle.get_absolute_url()]
    assert plan(outsider, battle).status_code == 404
    after = plan(owner, battle).json()
    assert after["stamp"] != before["stamp"]
    assert "Londo" in after["card"]


@pytest.mark.parametrize("address", ["", "/account/", "/api/v1/lists/", "nonsense", "//[", "/é"])
def test_no_other_page_has_a_plan(owner, address):
    assert owner.get("/offline/plan/", {"a": address}).status_code == 404


def test_keeping_neither_takes_a_message_nor_pins_a_revision(owner):
    mine = owner.start(army())
    shares.create(mine)
    owner.post(f"/lists/{mine.pk}/edit/", {"op": "add", "entry": "leader"})
    assert 'class="messages"' not in owner.get(mine.get_absolute_url(), headers=KEEP).text
    assert 'class="messages"' in owner.get(mine.get_absolute_url()).text
    owner.get(f"/lists/{mine.pk}/sheet/?as=pdf", headers=KEEP)
    assert Share.objects.count() == 1


def test_a_kept_glossary_explains_every_term_on_the_cards(owner):
    seen = set()
    for roster in examples().values():
        sheet = f"/lists/{owner.start(listfile.dump(roster)).pk}/sheet/"
        linked = set(re.findall(r'href="\?term=([^"#&]+)', text_of(owner.get(sheet))))
        explained = re.findall(
            r'id="term-([^"]+)"', owner.get(f"{sheet}?glossary=all", headers=KEEP).text
        )
        assert linked <= set(explained)
        seen |= linked
    assert len(seen) > 10


@pytest.mark.parametrize("way_out", ["/account/sign-out/", "/account/delete/"])
def test_the_device_is_told_who_signed_in_and_that_they_left(owner, way_out):
    assert "data-clears-device" in owner.read(way_out)
    assert owner.cookies[COOKIE].value == str(owner.user.pk)
    owner.post(way_out, {"password": "a long password"}, follow=True)
    assert owner.cookies[COOKIE].value == "none"


def test_a_session_that_ends_is_no_sign_out(owner):
    owner.read("/lists/")
    del owner.cookies["sessionid"]
    owner.read("/lists/")
    assert owner.cookies[COOKIE].value == str(owner.user.pk)
