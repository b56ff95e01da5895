from dataclasses import replace

import pytest

from builder.accounts.viewer import Viewer
from builder.houserules.services import imports
from builder.imports import importer
from rules.engine.limits import Refused, TooLarge
from tests.support.datafiles import data, ros

pytestmark = pytest.mark.django_db

LIST_FILE = b'{"game": "acta", "selections": []}'
TYPED = b"5pt Raid, Narn\n2x G'Quan"


def test_each_kind_of_list_is_told_by_its_content():
    imports.add(data(), None)
    assert importer.read(LIST_FILE, Viewer()).ruleset.key == "acta"
    assert importer.read(ros(), Viewer()).ruleset.key == "bs-skiffs"
    assert importer.read(TYPED, Viewer()).pasted.ruleset.key == "acta"


def test_a_file_is_never_read_as_a_typed_list():
    with pytest.raises(Refused, match="JSON"):
        importer.open_file(TYPED, Viewer())


def test_a_roster_may_be_larger_than_a_list_file_except_where_a_list_file_is_expected(settings):
    imports.add(data(), None)
    settings.LIMITS = replace(settings.LIMITS, file_bytes=len(ros()))
    assert importer.open_file(ros(), Viewer()).verdict.spent == 60
    assert importer.open_any(ros() + b" ", Viewer()).verdict.spent == 60
    with pytest.raises(TooLarge):
        importer.open_file(ros() + b" ", Viewer())


def test_another_programs_text_is_never_read_as_a_bundled_games_list():
    text = b"Patrol (130 points)\nNavy\nCHARACTERS\nTug (50 points)"
    with pytest.raises(Refused, match=r"text export from .* \.rosz or JSON file"):
        importer.read(text, Viewer())


SKIFFS = "++ Fleet (Red Fleet) [25pts] ++\nSkiff [25pts]: Gun"


def test_a_text_export_is_imported_under_the_data_that_fits_it(client):
    imports.add(data(price=30), None)
    page = client.post("/import/", {"text": SKIFFS}, follow=True)
    assert "Skiff: saved as 25 pts, now 35." in page.text
    verdict = client.post("/api/v1/check/", SKIFFS, content_type="text/plain").json()
    assert (verdict["legal"], verdict["spent"]) == (True, 35)
    assert not importer.open_any(f"{SKIFFS}, Oar".encode(), Viewer()).verdict.legal
    with pytest.raises(Refused, match="most of its units are not"):
        importer.open_any(SKIFFS.replace("Skiff", "Raft").encode(), Viewer())


def test_a_text_export_that_fits_two_games_is_refused():
    imports.add(data(), None)
    imports.add({name: xml.replace(b'"skiffs"', b'"two"') for name, xml in data().items()}, None)
    with pytest.raises(Refused, match="equally"):
        importer.open_any(SKIFFS.encode(), Viewer())


def test_a_text_export_counts_towards_the_limit_on_long_texts(client, settings):
    settings.LIMITS = replace(settings.LIMITS, reading_seconds=0)
    assert client.post("/import/", {"text": SKIFFS}).status_code == 429
