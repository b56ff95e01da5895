import re
import struct

import pytest
from django.core.management import call_command

from builder.clubs.services import library
from builder.core import jobs
from builder.exports import budget, picture
from builder.lists import shares
from builder.lists.examples import examples
from tests.builder.exports.test_exports import AWKWARD
from tests.support.cast import now
from tests.support.lists import bundled, evaluate, fleet, pick
from tests.support.server import ROOT


def size(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def previews(page):
    return re.findall(r'<meta \w+="(?:og|twitter):image" content="([^"]+)"', page)


@pytest.mark.sqlite
def test_every_example_has_a_picture_for_anyone(visitor):
    for game, slug in examples():
        response = visitor.get(previews(visitor.read(f"/examples/{game}/{slug}/"))[0])
        assert (response["Content-Type"], size(response.content)) == ("image/png", (1200, 630))


def test_a_links_preview_is_the_owners_picture_and_follows_edits(owner, visitor, narn, settings):
    settings.PUBLIC_URL = "https://lists.example"
    live, fixed = (shares.create(narn, fixed=one).get_absolute_url() for one in (False, True))
    address, twitter = previews(visitor.read(live))
    before = visitor.get(address.removeprefix(settings.PUBLIC_URL)).content

    assert address == twitter
    assert address.startswith(f"https://lists.example{live}?")
    assert before == owner.get(f"/lists/{narn.pk}/sheet/?as=png").content
    owner.edit(narn, op="remove", id="flag")
    assert previews(visitor.read(live))[0] != address
    assert visitor.get(f"{live}?as=png").content != before
    assert visitor.get(f"{fixed}?as=png").content == before


def test_notes_are_never_in_the_picture(visitor, narn):
    links = (shares.create(narn, with_notes=one).get_absolute_url() for one in (False, True))
    assert len({visitor.get(f"{link}?as=png").content for link in links}) == 1


def test_a_private_page_has_no_preview_and_its_picture_is_for_its_readers(
    owner, clubmate, outsider, visitor, club, narn
):
    listing = library.share(club.memberships.get(user=owner.user), narn)
    cast = (owner, clubmate, outsider, visitor)
    for address, readers in (
        (f"/lists/{narn.pk}/sheet/", [owner]),
        (f"/lists/{narn.pk}/history/1/", [owner]),
        (listing.get_absolute_url(), [owner, clubmate]),
    ):
        page = owner.read(address)
        assert (previews(page), "QR code" in page) == ([], False)
        assert [one for one in cast if one.get(f"{address}?as=png").status_code == 200] == readers
        held = {"If-None-Match": owner.get(f"{address}?as=png")["ETag"]}
        asked = (one.get(f"{address}?as=png", headers=held).status_code for one in cast)
        assert [one for one, status in zip(cast, asked, strict=True) if status == 304] == readers
    assert not narn.shares.exists()


def test_a_kept_picture_is_not_drawn_again_and_goes_with_its_link(owner, visitor, narn, settings):
    settings.JOB_WAIT, settings.JOBS = 0.01, 1
    link = shares.create(narn)
    address = f"{link.get_absolute_url()}?as=png"
    first = visitor.get(address)

    def again():
        response = visitor.get(address, headers={"If-None-Match": first["ETag"]})
        assert response["Cache-Control"] == first["Cache-Control"] == "private, no-cache"
        return response.status_code

    with jobs.turn():
        assert (again(), visitor.get(address).status_code) == (304, 503)
    owner.post(f"/lists/{narn.pk}/delete/")
    assert again() == 410
    owner.post(f"/lists/{narn.pk}/undelete/")
    assert again() == 304
    owner.post(f"/lists/{narn.pk}/share/{link.pk}/revoke/")
    assert again() == 404


@pytest.mark.sqlite
@pytest.mark.parametrize("text", [*AWKWARD, "W" * 200, "e" + "\u0301" * 199, "\u200b", "a\nb"])
def test_any_name_is_drawn_within_the_picture(owner, text):
    document = fleet("narn", pick("narn/gquan", 9, name=text), name=text) | {"player": text}
    assert size(picture.write(now(owner.start(document)))) == (1200, 630)


def test_a_long_list_merges_its_kinds_and_then_counts_the_rest(owner):
    named = (pick("narn/katoc", 2, name=f"Ship {number}") for number in range(20))
    rows, more = picture.rows(now(owner.start(fleet("narn", *named))))
    assert ([(row.count, row.title) for row in rows], more) == (
        [(40, "Ka'Toc-class Battle Destroyer")],
        "",
    )
    kinds = {entry.name: pick(entry.key, 2) for entry in bundled("acta").catalogue.entries}
    evaluated = now(owner.start(fleet("narn", *[*kinds.values()][:40])))
    rows, more = picture.rows(evaluated)
    assert (len(rows), more) == (15, "and 50 more")
    assert size(picture.write(evaluated)) == (1200, 630)


def test_the_verdict_comes_with_its_reason_and_terms():
    verdict = evaluate(fleet("narn", pick("narn/gquan", 3), trade_down=True)).verdict
    assert picture.caveats(verdict) == [verdict.errors[0].message, "House rule: Trade down"]


def test_thousands_of_points_are_drawn_as_a_few_boxes(owner):
    document = fleet("narn", *[pick("narn/gquan", 999)] * 10, level="patrol")
    evaluated = now(owner.start(document))
    (box,) = budget.boxes(evaluated.verdict, 40)
    assert box["caption"] == "9,990 × 8 points · Over"
    assert size(picture.write(evaluated)) == (1200, 630)


def test_boxes_past_the_limit_are_counted():
    verdict = evaluate(fleet("narn", "narn/gquan", pick("narn/varnic", 2), "narn/katoc")).verdict
    assert [box["caption"] for box in budget.boxes(verdict, 2)] == ["2 points", "3 more"]


def test_the_command_writes_a_picture(db, tmp_path):
    example = ROOT / "fixtures/acta/examples/narn-raid.json"
    call_command("export", str(example), "-o", str(tmp_path / "fleet.png"))
    assert size((tmp_path / "fleet.png").read_bytes()) == (1200, 630)
