"""Small inputs must not make large work, and large work takes its turn."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from builder.core import jobs
from builder.exports import pdf
from tests.support.cast import Person, text_of
from tests.support.lists import evaluate, fleet, pdf_text, pick

SHORT = "Narn, 5 Raid\n2x G'Quan"
LONG = SHORT + "\n" + "We played on until the hall closed.\n" * 60


@pytest.fixture
def busy(settings):
    settings.JOBS, settings.JOB_WAIT = 1, 0
    with ExitStack() as stack:
        yield lambda: stack.enter_context(jobs.turn())


def check(person, text, **more):
    return person.post("/api/v1/check/", text, "text/plain", **more)


def test_a_long_text_waits_for_a_turn_and_a_short_one_does_not(visitor, busy):
    busy()
    page = visitor.post("/import/", {"text": LONG})
    assert (page.status_code, "the hall closed" in text_of(page)) == (503, True)
    assert check(visitor, LONG).status_code == 503
    assert check(visitor, SHORT).status_code == 200


def test_long_texts_are_rate_limited_on_the_page_and_in_the_api(visitor, owner, settings):
    settings.LIMITS = replace(settings.LIMITS, reading_seconds=1e-9)
    assert visitor.post("/import/", {"text": LONG}).status_code == 200
    page, reply = Person().post("/import/", {"text": LONG}), check(visitor, LONG)
    assert (page.status_code, "the hall closed" in text_of(page)) == (429, True)
    assert (reply.status_code, 0 < int(reply["Retry-After"]) <= 61) == (429, True)
    assert check(visitor, SHORT).status_code == 200
    assert check(visitor, LONG, REMOTE_ADDR="192.0.2.7").status_code != 429
    assert owner.post("/import/", {"text": LONG}).status_code == 200


def test_thousands_of_copies_are_a_few_boxes_on_every_page(owner):
    narn = owner.start(fleet("narn", *[pick("narn/gquan", 999)] * 10, level="patrol"))
    for page in ("", "sheet/"):
        text = owner.read(f"/lists/{narn.pk}/{page}")
        assert text.count("9,990 × 8 points · Over") == 1
        assert len(text) < 150_000


def test_a_very_long_list_shows_each_stat_block_once_and_takes_a_turn(owner, busy):
    narn = owner.start(fleet("narn", *["narn/gquan"] * 500, "narn/katoc"))
    short = owner.start(fleet("narn", "narn/gquan", "narn/katoc"))
    url = narn.get_absolute_url()
    page = owner.read(f"{url}sheet/")
    assert page.count("<table") == owner.read(f"/lists/{short.pk}/sheet/").count("<table") > 0
    assert page.count("<article") == 501
    assert "at most 500 lines" in text_of(owner.get(f"{url}mend/"))
    busy()
    for address in (f"{url}sheet/", f"/compare/?a={url}&b={url}", f"/matchup/?a={url}&b={url}"):
        assert owner.get(address).status_code == 503
    assert owner.get(f"/lists/{short.pk}/sheet/").status_code == 200


def test_a_very_long_list_is_printed_whole_but_briefly(owner, monkeypatch):
    monkeypatch.setattr(pdf, "MOST_FULL_ROWS", 2)
    monkeypatch.setattr(pdf, "MOST_PROBLEMS", 1)
    ships = [pick("narn/gquan", name=f"Ship {n} " + "of the line " * 15, odd=1) for n in range(3)]
    sheet = f"/lists/{owner.start(fleet('narn', *ships, points=6)).pk}/sheet/"
    text = pdf_text(owner.get(sheet, {"as": "pdf", "layout": "summary"}).getvalue())
    assert (text.count("…"), "And 2 more." in text, "Hull" in text) == (3, True, False)


def test_a_pdf_of_endless_notes_is_refused(owner):
    narn = owner.start(fleet("narn", *[pick("narn/katoc", notes="x" * 20_000)] * 6))
    reply = owner.get(f"/lists/{narn.pk}/sheet/?as=pdf")
    assert (reply.status_code, "100,000 characters of notes" in text_of(reply)) == (413, True)


def test_the_api_still_gives_every_point_of_a_huge_packing(visitor):
    ships = [{**pick("narn/gquan", 999), "id": f"ship-{n}"} for n in range(10)]
    document = fleet("narn", *ships, level="patrol")
    verdict = visitor.post("/api/v1/check/", document, "application/json").json()
    assert verdict == evaluate(document).verdict.as_json()
    assert len(verdict["packing"]) == 9990
