import pytest
from playwright.sync_api import expect

from tests.support.pages import inspect, press

pytestmark = pytest.mark.browser
POST = "Narn, 5 Raid\n- G'Quan with Goriths\n- 2 Sho'Kos\n- 5 Frazis\n- Zorblax x2"


def test_every_question_and_unread_line_is_on_show(page):
    page.goto("/import/")
    page.locator("#text").fill(POST)
    press(page, "Import")

    expect(page.get_by_role("group", name="Line")).to_have_count(2)
    expect(page.get_by_role("heading", name="Left out")).to_be_visible()
    inspect(page, "paste-questions")

    for question in page.get_by_role("group", name="Line").all():
        question.get_by_label("Another number").fill("3")
    press(page, "Read it again")

    expect(page.get_by_text("to answer")).to_have_count(0)
    expect(page.get_by_text("3\u00d7 Sho'Kos")).to_be_visible()
