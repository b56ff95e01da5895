import io
import re

import pypdf
import pytest
import segno
from django.urls import reverse

from builder.exports.exporters import EXPORTERS
from builder.lists import shares
from builder.lists.models import FleetList
from tests.support.cast import now, text_of
from tests.support.lists import pdf_text


def share(owner, fleet_list, **form):
    owner.post(f"/lists/{fleet_list.pk}/share/", form)
    return fleet_list.shares.last()


def qr_link(response):
    notes = pypdf.PdfReader(io.BytesIO(response.content)).pages[0].get("/Annots", ())
    return next((note.get_object()["/A"]["/URI"] for note in notes), None)


@pytest.mark.parametrize("with_notes", [False, True])
def test_notes_go_with_a_link_only_if_ticked(owner, visitor, narn, with_notes):
    url = share(owner, narn, **({"notes": "on"} if with_notes else {})).get_absolute_url()
    seen = [text_of(visitor.get(url + query)) for query in ("", "?as=json", "?as=txt", "?as=md")]
    seen += [
        pdf_text(visitor.get(f"{url}?as=pdf&layout={one}").content) for one in ("cards", "summary")
    ]
    visitor.post(url)
    seen.append(repr(now(FleetList.objects.get(owner=None)).roster))
    assert {secret in text for text in seen for secret in ("ship-secret", "list-secret")} == {
        with_notes
    }


def test_a_link_has_preview_tags_and_does_not_reveal_the_list_id(owner, visitor, narn):
    page = visitor.read(share(owner, narn).get_absolute_url())
    assert '<meta property="og:title" content="Kha\'Ri">' in page
    assert "Legal: 3 of 5 raid points. 1× G'Quan-class Heavy Cruiser" in page
    assert narn.pk not in page


def test_a_link_follows_the_list_unless_it_is_fixed(owner, visitor, narn):
    live, fixed = share(owner, narn), share(owner, narn, fixed="on")
    owner.edit(narn, op="remove", id="flag")
    assert "G'Tok" not in visitor.read(live.get_absolute_url())
    assert "G'Tok" in visitor.read(fixed.get_absolute_url())


def test_a_printed_code_stays_with_its_revision_and_is_revoked_with_its_link(
    owner, visitor, narn, settings
):
    settings.PUBLIC_URL = "https://lists.example"
    sheet = f"/lists/{narn.pk}/sheet/?as=pdf"
    assert qr_link(owner.get(sheet)) is None
    link = share(owner, narn)
    printed = qr_link(owner.get(sheet))
    assert printed.startswith("https://lists.example/s/")
    assert qr_link(visitor.get(link.get_absolute_url() + "?as=pdf")) == printed
    path = printed.removeprefix("https://lists.example")
    owner.edit(narn, op="remove", id="flag")
    assert "G'Tok" in visitor.read(path)
    owner.post(f"/lists/{narn.pk}/share/{link.pk}/revoke/")
    assert visitor.get(path).status_code == visitor.get(link.get_absolute_url()).status_code == 404


def test_every_link_says_withdrawn_while_its_list_is_in_the_bin(owner, visitor, narn):
    visitor.get(shares.create(narn).get_absolute_url() + "?as=pdf")
    shares.create(narn, fixed=True)
    links = [link.get_absolute_url() for link in narn.shares.all()]
    assert len(links) == 3
    owner.post(f"/lists/{narn.pk}/delete/")
    for url in links:
        asked = [visitor.get(f"{url}?as={extension}") for extension in EXPORTERS]
        asked += [visitor.get(url), visitor.get(f"{url}?glossary=all"), visitor.post(url)]
        for response in asked:
            assert (response.status_code, response["Cache-Control"]) == (410, "private, no-cache")
            assert "This list was withdrawn" in text_of(response)
            assert not re.search("Kha|Narn|Quan", text_of(response))
    assert "was withdrawn" in text_of(visitor.get("/compare/", {"a": links[0]}))
    owner.post(f"/lists/{narn.pk}/undelete/")
    assert [visitor.get(url).status_code for url in links] == [200] * 3


def test_a_revoked_link_of_a_binned_list_is_not_found(owner, visitor, narn):
    link = shares.create(narn)
    owner.post(f"/lists/{narn.pk}/delete/")
    owner.post(reverse("revoke", args=[narn.pk, link.pk]))
    assert visitor.get(link.get_absolute_url()).status_code == 404


def test_the_share_page_makes_a_link_only_when_asked_and_shows_its_code(owner, narn):
    page = owner.read(f"/lists/{narn.pk}/share/")
    assert "Copy for Discord" in page
    assert "-secret" not in page
    assert not narn.shares.exists()
    address = f"http://testserver{share(owner, narn).get_absolute_url()}"
    code = segno.make(address).svg_data_uri(light="white", omitsize=True)
    for url in (f"/lists/{narn.pk}/share/", address):
        assert f'src="{code}"' in owner.read(url)
