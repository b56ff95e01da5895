import io

import pypdf
import pytest

from builder.core import jobs
from tests.support.cast import text_of
from tests.support.lists import army, fleet, pdf_pages, pdf_text, pick

AWKWARD = [
    "<script>alert(1)</script>",
    '#panic("x") *bold* $x$ @ref \\ ]',
    '=HYPERLINK("x")',
    "[url=x]y[/url] {0} {{ 7 }}",
    'a"; filename="b.exe',
    "星際艦隊",
    "أسطول",
    "🚀 Ünïcode",
]


def pdf(person, document, query=""):
    response = person.get(f"/lists/{person.start(document).pk}/sheet/?as=pdf{query}")
    assert response.status_code == 200, text_of(response)
    return response.content


@pytest.mark.sqlite
def test_the_sheet_shows_each_racks_missiles_and_what_is_not_checked(owner):
    loadout = {"missiles_p": "heavy", "missiles_s": "harm", "squadron": "Red", "admiral": "Hague"}
    text = pdf_text(pdf(owner, fleet("ea-early", pick("ea-early/sagittarius", **loadout))))

    assert 'Port Missile Rack (Heavy) 12" 6' in text
    assert 'Starboard Missile Rack (HARM) 15" 6' in text
    assert "They do no damage" in text
    assert "Squadron sizes are not checked" in text
    assert "Admirals are neither priced nor checked" in text


@pytest.mark.sqlite
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_summary_of_forty_entries_is_one_page_of_the_chosen_paper(owner, paper, width):
    ships = [pick("narn/katoc", name=f"Ship {number}") for number in range(40)]
    data = pdf(owner, fleet("narn", *ships, points=20), f"&layout=summary&paper={paper}")
    (page,) = pypdf.PdfReader(io.BytesIO(data)).pages
    assert round(page.mediabox.width) == width
    assert all(part in pdf_text(data) for part in ("Ship 39", "Legal: 20 of 20", "version 2"))


@pytest.mark.sqlite
def test_each_ship_has_its_own_boxes_and_no_card_splits(owner):
    pages = pdf_pages(pdf(owner, fleet("narn", pick("narn/kabintak", 9), "narn/shokos")))
    assert len(pages) > 2
    for page in pages:
        assert (
            page.count(" of 9)")
            == page.count("Damage 180 · Crippled at 36")
            == page.count("Crew 190 ·")
        )
    assert " ".join(pages).count(" of 9)") == 9
    assert " ".join(pages).count("Damage 12 · Crippled at 3") == 2


def test_an_illegal_list_prints_with_its_problems_and_terms(owner):
    text = pdf_text(pdf(owner, fleet("narn", pick("narn/gquan", 3), trade_down=True)))
    assert "Not legal: 6 of 5 raid points" in text
    assert "Remove one battle purchase" in text
    assert "House rule: Trade down" in text


@pytest.mark.sqlite
def test_long_notes_and_very_long_cards_are_printed_whole(owner):
    extras = [pick("extra", name=f"A rather long name for trait {n}", cost=1) for n in range(250)]
    text = pdf_text(pdf(owner, army(pick("leader", 1, *extras, notes="word " * 3000 + "END"))))
    assert "END" in text
    assert text.count("trait 249") == 3


def test_too_many_cards_are_refused_but_the_summary_prints(owner):
    url = f"/lists/{owner.start(fleet('narn', pick('narn/varnic', 301))).pk}/sheet/?as=pdf"
    response = owner.get(url)
    assert response.status_code == 413
    assert "limit of 300 cards" in text_of(response)
    assert owner.get(url + "&layout=summary").status_code == 200


def test_a_pdf_waits_briefly_for_its_turn_and_then_gets_a_503(owner, narn, settings):
    settings.JOB_WAIT = 0.01
    settings.JOBS = 1
    with jobs.turn():
        assert owner.get(f"/lists/{narn.pk}/sheet/?as=pdf").status_code == 503
    assert owner.get(f"/lists/{narn.pk}/sheet/?as=pdf").status_code == 200


@pytest.mark.parametrize("text", AWKWARD)
def test_names_stay_text_in_pages_exports_and_headers(owner, text):
    fleet_list = owner.start(fleet("narn", pick("narn/gquan", name=text, notes=text), name=text))
    base = fleet_list.get_absolute_url()
    for url in (base, f"{base}sheet/", f"{base}history/", f"{base}share/", "/lists/", "/"):
        response = owner.get(url)
        assert text in text_of(response)
        assert b"<script>" not in response.content
    response = owner.get(f"{base}sheet/?as=json")
    assert response.json()["name"] == text
    assert response["Content-Disposition"].isascii()
    assert response["Content-Disposition"].count(";") == 1
    assert text in owner.get(f"{base}sheet/?as=txt").content.decode()
    assert "[url" not in owner.get(f"{base}sheet/?as=bbcode").content.decode()
    assert "<script>" not in owner.get(f"{base}sheet/?as=md").content.decode()
    data = owner.get(f"{base}sheet/?as=pdf").content
    assert pypdf.PdfReader(io.BytesIO(data)).metadata.title == text
    assert not text.isascii() or text in pdf_text(data)


def test_the_text_exports_read_as_lists(owner):
    omega = pick("ea-third-age/omega", 2, pick("ea-third-age/badger", 4), name="Agamemnon")
    base = owner.start(fleet("ea-third-age", omega)).get_absolute_url()
    plain, markdown, bbcode = (
        text_of(owner.get(f"{base}sheet/?as={x}")) for x in ("txt", "md", "bbcode")
    )
    assert '- 2x Omega-class Destroyer "Agamemnon" (Battle)\n  - 4x Badger' in plain
    assert "Legal: 4 of 5 raid points" in plain
    assert markdown.startswith("## Test list\n")
    assert bbcode.count("[list]") == bbcode.count("[/list]") == 2


@pytest.mark.sqlite
def test_the_price_of_what_a_unit_holds_reads_as_included(owner):
    document = army(pick("infantry", 3, pick("weapon", name="SAW", firepower="+1D", cost=8)))
    sheet = f"/lists/{owner.start(document).pk}/sheet/"
    printed = pdf_text(pdf(owner, document))

    assert "114 pts†" in printed
    assert "8 pts† included in each" in printed
    assert "8 pts included</small>" in owner.read(sheet)
    assert '"SAW" (8 pts included' in owner.read(sheet)


def test_the_paper_last_chosen_is_used_until_another_is(owner, narn):
    sheet = f"/lists/{narn.pk}/sheet/"

    def width(query=""):
        data = owner.get(f"{sheet}?as=pdf&layout=summary{query}").content
        return round(pypdf.PdfReader(io.BytesIO(data)).pages[0].mediabox.width)

    assert [width(), width("&paper=letter"), width()] == [595, 612, 612]
    assert '<option value="letter" selected>' in owner.read(sheet)
    assert owner.get(f"{sheet}?as=pdf&paper=scroll").status_code == 400
    assert [width(), width("&paper=a4"), width()] == [612, 595, 595]
    owner.cookies["battleline_paper"] = "scroll"
    assert width() == 595


def test_a_sheet_names_its_player_and_the_versions_of_its_list_and_rules(owner):
    fleet_list = owner.start(fleet("narn", "narn/gquan") | {"player": "Red Leader"})
    text = pdf_text(owner.get(f"/lists/{fleet_list.pk}/sheet/?as=pdf").content)
    code = fleet_list.ruleset.digest[:8]
    assert "Red Leader · Narn Regime" in text
    assert f"version 2 (rules code {code}) · List version 1, saved" in text
    assert "AD by arc" in text
