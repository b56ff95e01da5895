import re

import pytest

from tests.support.cast import text_of

HTMX = {"HX-Request": "true"}
#: It is masked anew for each reply.
TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
VARGR = "/examples/vargr/deneb-task-force/"
NARN = "/examples/acta/narn-raid/"


@pytest.mark.parametrize(
    "address",
    [
        "/lists/?q=kha",
        "/clubs/{club}/?q=kha",
        "/rules/acta/1/entries/?page=2",
        f"{VARGR}?tool=refuelling",
        f"/matchup/?a={NARN}&b={NARN}",
    ],
)
def test_htmx_gets_a_part_of_the_page_and_caches_keep_the_two_apart(owner, club, narn, address):
    address = address.format(club=club.pk)
    page, part = owner.get(address), owner.get(address, headers=HTMX)
    assert "<html" not in text_of(part)
    assert text_of(part).strip()
    assert TOKEN.sub("", text_of(part)) in TOKEN.sub("", text_of(page))
    assert all("HX-Request" in reply["Vary"] for reply in (page, part))


def test_a_refused_comment_comes_back_with_its_text(owner, club, narn, settings):
    listing = f"/clubs/{club.pk}/lists/{narn.pk}/"
    owner.post(listing + "share/")
    text = "x" * (settings.LIMITS.notes + 1)
    reply = owner.post(listing + "comments/", {"text": text}, headers=HTMX)
    assert reply.status_code == 200
    assert text in text_of(reply)
    assert reply.context["form"].non_field_errors()
    assert not reply.context["comments"]
