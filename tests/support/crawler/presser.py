"""Fills in a form as far as it plainly needs, and presses its button."""

import re

import lxml.html

from tests.support.crawler.buttons import BUTTONS, buttons
from tests.support.pages import settled

#: A first option that asks for a choice. One such as "Any" is a choice, and is left alone.
PROMPT = re.compile(r"(Choose|Select|Which)\b.*|-+")

OPEN_FOLDS = """button => {
    for (let fold = button; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
    // Buttons for several lists come up once one is ticked.
    const tick = [...button.form.elements].find((field) => field.matches("[data-tick]"));
    if (tick) tick.checked = true;
    return button.checkVisibility();
}"""
EMPTY_FIELDS = """button => [...button.form.elements]
    .filter((field) => field.name && field.willValidate && !field.value && field.type !== "submit")
    .map(({ name, type, required, min, options }) => ({
        name, type, required, min,
        prompt: options?.[0].text,
        choice: [...(options ?? [])].find((option) => option.value)?.value,
    }))"""
OBJECTIONS = """button => button.form.noValidate || button.formNoValidate ? [] :
    [...button.form.elements]
        .filter((field) => field.willValidate && !field.validity.valid)
        .map((field) => `${field.name}: ${field.validationMessage}`)"""


class Unsendable(Exception):
    """What is wrong with a form."""


class Presser:
    """`answers` holds what to enter, by route and field name, where not just anything will do."""

    def __init__(self, answers, password):
        self.answers, self.password = answers, password

    def press(self, page, button, positions=None):
        """The reply, once the page has shown it. None if the button is hidden."""
        position = (positions or positions_on(page)).get(button)
        if position is None:
            raise Unsendable("it is no longer on the page")
        element = page.locator(f"xpath={BUTTONS}").nth(position)
        if not element.evaluate(OPEN_FOLDS):
            return None
        # A search needs nothing typed, so any required field in it is a fault.
        if not button.is_search:
            self.fill(page, element, button)
            # Opening a field's fold may have closed the button's.
            element.evaluate(OPEN_FOLDS)
        if objections := element.evaluate(OBJECTIONS):
            raise Unsendable(f"the browser will not send it: {objections}")
        with page.expect_response(is_answer) as answered:
            element.click()
        reply = answered.value
        if not reply.request.is_navigation_request():
            page.locator(".htmx-request").first.wait_for(state="detached")
            if page.locator("form[data-edit]").count():
                settled(page)
        page.wait_for_load_state()
        return reply

    def fill(self, page, element, button):
        for empty in element.evaluate(EMPTY_FIELDS):
            value = self.answers.get((button.action, empty["name"])) or self.needed(empty)
            if not value:
                continue
            one = element.evaluate_handle("(b, name) => b.form.elements[name]", empty["name"])
            one.evaluate(OPEN_FOLDS)
            match empty["type"]:
                case "file":
                    one.set_input_files(value)
                case "select-one":
                    one.select_option(value)
                case _:
                    one.fill(value)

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
