"""Fills in a form as far as it plainly needs, and presses its button.

It asks the page through form.js, since Playwright's locators load a large script into each page.
"""

import re
from pathlib import Path

import lxml.html

from tests.support.crawler.buttons import BUTTONS, buttons

#: A first option that asks for a choice. One such as "Any" is a choice, and is left alone.
PROMPT = re.compile(r"(Choose|Select|Which)\b.*|-+")
FORM = Path(__file__).with_name("form.js").read_text()


class Unsendable(Exception):
    """What is wrong with a form."""


class Presser:
    """`answers` holds what to enter, by route and field name, where not just anything will do."""

    def __init__(self, answers, password):
        self.answers, self.password = answers, password

    def press(self, page, button, stays=False):
        """The reply, once the page has shown it. None if the button is hidden.

        `stays` says that the press will not leave the page.
        """
        position = positions_on(page).get(button)
        if position is None:
            raise Unsendable("it is no longer on the page")
        if (empty := page.evaluate(FORM, [BUTTONS, position])) is None:
            return None
        # A search needs nothing typed, so any required field in it is a fault.
        for field in () if button.is_search else empty:
            self.fill(page, button, field)
        objections, point = page.evaluate("[crawled.objections(), crawled.aim()]")
        if objections:
            raise Unsendable(f"the browser will not send it: {objections}")
        with page.expect_response(is_answer) as answered:
            if stays and point:
                page.mouse.click(*point)
            else:
                page.locator(f"xpath={BUTTONS}").nth(position).click()
        reply = answered.value
        if not reply.request.is_navigation_request() and not page.evaluate("crawled.settles()"):
            raise Unsendable("the page keeps waiting")
        page.wait_for_load_state()
        return reply

    def fill(self, page, button, empty):
        name = empty["name"]
        if not (value := self.answers.get((button.action, name)) or self.needed(empty)):
            return
        if empty["type"] == "file":
            page.evaluate_handle("name => crawled.field(name)", name).set_input_files(value)
        elif not page.evaluate("typed => crawled.fill(...typed)", [name, value]):
            raise Unsendable(f"its field {name} is hidden, or does not take {value!r}")

    def needed(self, empty):
        """What anyone would see that this empty field needs, if anything."""
        if empty["type"] == "select-one":
            return empty["choice"] if PROMPT.fullmatch(empty["prompt"]) else None
        typical = {
            "text": "Sample",
            "textarea": "Sample",
            "email": "sample@example.org",
            "password": self.password,
            "number": empty["min"] or "1",
            "date": "2999-06-18",
            "datetime-local": "2999-06-18T09:00",
        }
        return typical.get(empty["type"]) if empty["required"] else None


def positions_on(page):
    return buttons(lxml.html.document_fromstring(page.content()), page.url)


def is_answer(reply):
    sent_on = 300 <= reply.status < 400
    return reply.request.resource_type in ("document", "xhr", "fetch") and not sent_on
