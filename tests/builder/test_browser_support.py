"""Styles and scripts keep to what Safari 16.4 has. Chromium would pass with any of these."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).resolve().parents[2] / "static"

TOO_NEW = {
    "css": r"light-dark\(|\dr?lh\b|@scope|@starting-style|&|scripting: enabled"
    r"|\(from var|anchor-name|text-decoration: [\w-]+ ",
    "js": r"(toggle|show|hide)Popover|checkVisibility|randomUUID|\.groupBy\(|withResolvers"
    r"|\.(union|intersection|difference|isSubsetOf)\(|URL\.(canParse|parse)|AbortSignal\.any",
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_file_needs_a_feature_that_an_older_iphone_lacks(kind):
    files = list((STATIC / kind).rglob(f"*.{kind}"))
    assert files
    found = [(f.name, m[0]) for f in files for m in re.finditer(TOO_NEW[kind], f.read_text())]
    assert found == []


def test_a_night_panel_has_the_colours_of_the_dark_theme():
    blocks = re.findall(r"\{([^{}]*--ground:[^{}]*)\}", (STATIC / "css/base.css").read_text())
    _light, night, dark = (block.split() for block in blocks)
    assert night == dark
