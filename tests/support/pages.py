"""What a player does in the browser."""

import json
import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.lists import pdf_text

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1440, "height": 900}
at_both_widths = pytest.mark.parametrize(
    "page", [PHONE, DESKTOP], ids=["phone", "desktop"], indirect=True
)

#: Rules that are always minor or moderate are not run, and only findings leave the browser.
SERIOUS_FINDINGS = """async () => {
    const mild = ({ impact }) => ["minor", "moderate"].includes(impact);
    const rules = Object.fromEntries(
        axe._audit.rules.filter(mild).map(({ id }) => [id, { enabled: false }]),
    );
    const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
    return violations.filter((one) => !mild(one)).map(({ id, nodes }) => [id, nodes[0].html]);
}"""

expect.set_options(timeout=15_000)


def inspect(page, name):
    """No serious axe finding and no sideways scroll. SCREENSHOTS names a folder for a picture."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{page.viewport_size['width']}.png", full_page=True)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(SERIOUS_FINDINGS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def press(page, name):
    """Clicks the visible button or link of that name."""
    button, link = (page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    button.or_(link).first.click()


def settled(page):
    expect(page.locator("#outbox")).to_have_attribute("data-pending", "0")


def fill(scope, **values):
    """Sets fields by their labels, with underscores for spaces."""
    for name, value in values.items():
        field = scope.get_by_label(re.compile(rf"^\s*{name.replace('_', '.')}\b")).first
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))
            field.blur()


def start(page, game, faction=None, **settings):
    page.goto("/")
    page.locator("a.tile[href^='/new/']", has_text=game).first.click()
    fill(page, **settings)
    if faction:
        page.locator(f"[name=faction][value='{faction}']").click()
    else:
        press(page, "Start building")
    settled(page)


def start_from(page, document):
    """Imports a list file without the browser, and opens its editor."""
    token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', page.request.get("/import/").text())
    form = {"text": json.dumps(document), "csrfmiddlewaretoken": token[1]}
    reply = page.request.post("/import/", form=form, max_redirects=0)
    assert reply.status == 302, reply.text()
    page.goto(reply.headers["location"])
    settled(page)


def add(page, *entries):
    for entry in entries:
        if page.locator("#open-picker").is_visible():
            page.locator("#open-picker").click()
        page.locator(f'[id="add-{entry}"]').click()
    if page.locator("#close-picker").is_visible():
        page.locator("#close-picker").click()
    settled(page)


def unfold(page, title):
    """Opens the last row of that title, and its fields, and gives its panel."""
    link = page.locator(".row-title", has_text=title).last
    if link.get_attribute("aria-expanded") == "false":
        link.click()
        settled(page)
    panel = page.locator(f"#s-{link.get_attribute('data-toggle')} > .panel")
    for summary in panel.locator(".edit:not([open]) > summary").all():
        summary.click()
    return panel


def expect_verdict(page, status, total):
    if page.locator("#outbox").count():
        settled(page)
    expect(page.locator("#status h2")).to_have_text(status)
    expect(page.locator("#status p")).to_have_text(total)


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return Path(started.value.path()).read_bytes()


def printed(page):
    """From the editor, the text of the list's PDF."""
    return pdf_text(download(page, "Download PDF"))
