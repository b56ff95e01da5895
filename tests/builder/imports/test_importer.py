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
