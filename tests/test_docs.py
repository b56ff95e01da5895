"""The manual's links, and the settings and files that it names."""

import dataclasses
import re
from functools import cache
from pathlib import Path

import pytest

from rules.engine.limits import Limits

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
README = ROOT / "README.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
START_PAGES = ["players.md", "organisers.md", "hosting.md", "architecture.md"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@cache
def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken


def test_the_readme_links_the_start_pages_and_they_link_every_other_page():
    starts = {DOCS / name for name in START_PAGES}
    assert starts <= {path for path, _ in links(README)}
    linked = {path for start in starts for path, _ in links(start)}
    assert set(PAGES) - {README} - starts - linked == set()


@each_page
def test_every_source_path_in_a_page_exists(page):
    """A path with capitals in it, such as fixtures/GAME/, is a pattern."""
    paths = re.findall(
        r"`((?:builder|rules|static|templates|tests|fixtures)/[a-z0-9_./-]*)`", prose(page)
    )
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_setting_is_in_the_manual():
    sources = [ROOT / "builder/core/environment.py", *ROOT.glob("builder/*/settings.py")]
    read = {
        name for path in sources for name in re.findall(r'"(BATTLELINE_\w+)"', path.read_text())
    }
    read |= {f"BATTLELINE_MAX_{limit.name.upper()}" for limit in dataclasses.fields(Limits)}
    manual = prose(DOCS / "hosting.md") + prose(DOCS / "interfaces.md")
    assert set(re.findall(r"`(BATTLELINE_\w+)`", manual)) == read
