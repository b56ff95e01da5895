"""Which pages, and which of their submit buttons, are distinct."""

import re
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import parse_qs, unquote, urljoin, urlsplit

from django.urls import resolve

#: A button that is hidden from everyone is only there to take Enter.
BUTTONS = "//button[not(@aria-hidden)] | //input[@type='submit']"
#: Buttons of these names do one thing, with the choice that their value holds.
CHOICES = {"faction"}
#: On a board: what waits for a unit to be in some state, and the other player's side.
OUT_OF_PLAY = "ancestor::*[@data-if][@hidden] | ancestor::fieldset[@disabled]"
#: Taking 1 off a counter that is at 0 sends nothing, so the button that adds stands for both.
TAKES_ONE_OFF = "how=add&value=-1"


@cache
def route_of(url):
    return resolve(unquote(urlsplit(url).path)).view_name


@cache
def kind_of(url):
    """Pages of one kind differ only in the list, entry or row that they show."""
    query = parse_qs(urlsplit(url).query)
    return route_of(url), *sorted(query), *query.get("tool", ()), query.get("open") == ["settings"]


@dataclass(frozen=True)
class Button:
    """Equal buttons do the same to different things, as in two rows of a table."""

    page: str
    action: str
    purpose: str
    fields: frozenset
    text: str = field(compare=False)
    is_search: bool = field(compare=False)


def field_names(form):
    names = {re.sub(r"\d+", "", one.name) for one in form.inputs if one.name}
    if "data-edit" in form.attrib:
        # Otherwise the editor would have a distinct form for each entry's options.
        names = {name for name in names if not name.startswith("value.")}
    if "data-move" in form.attrib:
        # One view takes all of a board's actions, so they differ only in their kinds of field.
        names = {one.tag for one in form.inputs if one.get("type") != "hidden"}
    return frozenset(names)


def buttons(html, url):
    """Each submit button that can be pressed, with its position among the page's buttons."""
    fields = {form: field_names(form) for form in html.forms}
    by_id = {form.get("id"): form for form in fields if form.get("id")}
    found = {}
    for position, button in enumerate(html.xpath(BUTTONS)):
        form = by_id.get(button.get("form"), next(button.iterancestors("form"), None))
        if form is None or button.get("type", "submit") != "submit" or "disabled" in button.attrib:
            continue
        if button.xpath(OUT_OF_PLAY) or button.get("value", "").endswith(TAKES_ONE_OFF):
            continue
        text = " ".join(button.text_content().split())
        # Only the start of a value such as "op=remove&id=7" says what the button does.
        value = re.match(r"[a-z=_-]*", button.get("value", ""))[0]
        value = button.get("name") if button.get("name") in CHOICES else value
        one = Button(
            page=route_of(url),
            action=route_of(urljoin(url, button.get("formaction") or form.get("action"))),
            purpose=value or text,
            fields=fields[form],
            text=button.get("aria-label") or text,
            is_search=form.get("role") == "search",
        )
        found.setdefault(one, position)
    return found
