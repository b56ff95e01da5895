import pytest
from playwright.sync_api import expect

from tests.support.pages import expect_verdict, inspect, press, printed

pytestmark = pytest.mark.browser
MESSY = """5pt Raid, Narn

Battle:
• 2x G’Quan "G'Tok"
Skirmish
- Katoc x3
* 1 varnik
frazi wing
"""


def test_a_messy_illegal_list_is_pasted_mended_and_printed(page):
    page.goto("/import/")
    page.locator("#text").fill(MESSY)
    press(page, "Import")
    inspect(page, "paste")
    press(page, "Create the list")
    expect_verdict(page, "Not legal", "7 of 5 raid points")
    press(page, "Mend this list")
    inspect(page, "mend")
    page.get_by_label("2× G'Tok").check()
    press(page, "Suggest again")
    expect(page.locator(".suggestion").first).not_to_contain_text("G'Quan")
    press(page, "Apply suggestion 1")
    expect_verdict(page, "Legal", "5 of 5 raid points")
    text = printed(page)
    assert "Legal: 5 of 5 raid points" in text
    assert "G'Quan-class Heavy Cruiser (2 of 2)" in text
