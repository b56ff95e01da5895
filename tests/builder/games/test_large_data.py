"""A page reads only the catalogues whose figures it shows, however many the game has."""

import json

import pytest

from builder.houserules.services import imports
from rules import store
from rules.battlescribe import reference
from tests.builder.events.test_events import add_format
from tests.builder.imports.test_unchecked import bring, event_for
from tests.support.battlescribe import catalogue, entry, hull
from tests.support.cast import text_of
from tests.support.datafiles import data

RULES, API = "/rules/bs-skiffs/1/", "/api/v1/games/bs-skiffs/1/"


@pytest.fixture
def read(db, monkeypatch):
    """Adds Blue, Green and Grey to the Red Fleet. Gives the catalogues that have been unpacked."""
    monkeypatch.setattr(reference, "MOST_AT_ONCE", 3)
    files = data()
    for key in ("blue", "green", "grey"):
        rule = {"id": f"{key}-rule", "name": f"Proud {key}", "description": "Never runs."}
        more = {"profiles": [hull(f"{key}-hull", f"{key} barge", 7)], "rules": [rule]}
        barge = entry(f"{key}-barge", f"{key} barge", 35, "model", "line", **more)
        one = catalogue(barge, id=key, gameSystemId="skiffs")
        files[f"{key}.json"] = json.dumps(one).encode()
    store._game_data.cache_clear()
    sources = store.game_data(imports.add(files, None)[0][0]).sources[1:]
    return lambda: [source.id for source in sources if source.is_read]


def test_names_and_terms_come_from_the_index(owner, read):
    for url in ("/rules/", RULES, "/collection/", "/lists/", "/new/bs-skiffs/", "/api/v1/games/"):
        assert owner.get(url).status_code == 200
    assert "Proud grey" in owner.read(RULES + "glossary/")
    assert owner.get(API).json()["facets"]["entries"]["grey-barge"] == "grey barge (Grey)"
    table = owner.read(RULES + "entries/", q="barge", sort="cost")
    assert "3 found. Choose a faction" in table
    assert "green barge" in table
    assert read() == []


def test_one_faction_has_its_figures(visitor, read):
    table = visitor.get(RULES + "entries/", {"faction": "Green"})
    cells = {column.label: text for column, text in table.context["rows"][0][1]}
    assert (cells["Cost"], cells["Hits"]) == ("35 pts", "7")
    assert "Choose a faction" not in text_of(table)
    assert "35 pts" in visitor.read(RULES + "entries/green/green-barge/")
    assert read() == ["green"]


def test_the_api_prices_only_its_page(visitor, read):
    page = visitor.get(API + "entries/", {"page_size": 1}).json()
    assert (page["count"], page["results"][0]["cost"]) == (4, "35 pts")
    assert read() == ["blue"]


def test_an_event_names_its_bans_and_quotas_from_the_index(owner, club, read):
    event, _ = event_for(owner, club, "bs-skiffs")
    assert "grey barge (Grey)" in owner.read(f"/events/{event.pk}/formats/new/")
    add_format(owner, event, {"maximum": 2, "levels": "Line"}, banned_entries="blue-barge")
    assert "No blue barge (Blue)" in owner.read(event.get_absolute_url())
    assert read() == []


def test_a_list_its_sheet_and_its_texts_read_its_own_catalogue(owner, read):
    page = bring(owner).get_absolute_url()
    for url in (page, page + "sheet/", page + "share/", "/lists/"):
        assert owner.get(url).status_code == 200
    assert "2x Skiff" in owner.read(page + "sheet/", **{"as": "txt"})
    assert read() == ["red"]
