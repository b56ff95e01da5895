"""List files for tests, and their verdicts under the bundled rules."""

import io
from functools import cache

import pypdf

from rules import files
from rules.engine import listfile
from rules.engine.limits import Limits
from rules.games import evaluator_for
from tests.support.server import ROOT


@cache
def bundled(game):
    return evaluator_for(files.read(files.folder_files(ROOT / "fixtures" / game)))


def pick(entry, count=1, *children, name="", notes="", **options):
    return {
        "entry": entry,
        "count": count,
        "name": name,
        "notes": notes,
        "options": options,
        "selections": [pick(child) if isinstance(child, str) else child for child in children],
    }


def document(game, *selections, name="Test list", notes="", **settings):
    return {
        "game": game,
        "name": name,
        "notes": notes,
        "settings": settings,
        "selections": [pick(one) if isinstance(one, str) else one for one in selections],
    }


def fleet(faction, *selections, **settings):
    return document("acta", *selections, fleet=faction, **settings)


def army(*selections, **settings):
    return document("tomorrows-war", *selections, **settings)


def evaluate(list_file, restrictions=None):
    roster = listfile.parse(list_file, Limits())
    return bundled(roster.game).evaluate(roster, restrictions)


def codes(list_file, severity="error"):
    return {p.code for p in evaluate(list_file).verdict.problems if p.severity == severity}


def pdf_pages(data):
    """Each page's text, with its white space evened out."""
    pages = pypdf.PdfReader(io.BytesIO(data)).pages
    return [" ".join(page.extract_text().replace("\u200b", "").split()) for page in pages]


def pdf_text(data):
    return " ".join(pdf_pages(data))
