from pathlib import Path

import pytest

from rules.battlescribe.text_styles import Style, style_of

INPUTS = Path(__file__).parent / "inputs" / "text-export"
APP = (INPUTS / "official-app-style.txt").read_text()


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("++ Fleet (Navy) [1,990pts] ++\n+ Line +\nTug [5 PL, 50pts]: Winch", Style.BATTLESCRIBE),
        ((INPUTS / "new-recruit-style.txt").read_text(), Style.SIMPLE),
        ("Navy - Patrol - [50 pts]\n## Line [50 pts]\nTug [50 pts]", Style.SIMPLE),
        ("++++++\n+ FACTION KEYWORD: Navy\n++++++\n1x Tug (50 pts): Winch", Style.TOURNAMENT),
        (APP, Style.APP),
        (APP.partition("Exported")[0], Style.APP),
        (
            "A (50 Points)\nNavy\nFleet\nSmall (2.000 Points)\nTUGS\nTug (50 Points)\n• 1x Winch",
            Style.APP,
        ),
    ],
)
def test_an_export_is_told_by_its_shape_even_when_quoted(text, style):
    assert style_of(text) is style
    assert style_of("".join(f"> {line.strip()}\r\n" for line in text.splitlines())) is style


@pytest.mark.parametrize(
    "text",
    [
        "++ Narn (5pt Raid) ++\n+ Raid +\n2x G'Quan",
        "My fleet (500 points)\nCRUISERS\nHeavy Cruiser (120 points)\n• 2x Fighter",
        "Narn - Raid - [5 pts]\nG'Quan [1 pt]",
        "++++++++\nNarn\n++++++++\n2x G'Quan (2 pts)",
        "",
    ],
)
def test_a_typed_list_with_some_of_the_marks_is_no_export(text):
    assert style_of(text) is None
