"""Follows the site's links, and presses each distinct submit button in Chromium.

Links are fetched without the browser, which is much quicker. The store and the cookies are put
back before each press, so a form that deletes something spoils no other. What a press leads to
is crawled in its turn.
"""

import re
import sqlite3
from collections import Counter, deque
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from urllib.parse import parse_qs, unquote, urljoin, urlsplit

import lxml.html
from django.urls import resolve
from playwright.sync_api import Error as BrowserError

from tests.support.pages import settled

#: How many pages of one kind to fetch for each game.
ALIKE = 3
#: Links, panels that load on request, and addresses that are shown for copying.
ADDRESSES = "//a/@href | //@hx-get | //input[@readonly][starts-with(@value, 'http')]/@value"
#: A first option that asks for a choice. One such as "Any" is a choice, and is left alone.
PROMPT = re.compile(r"(Choose|Select|Which)\b.*|-+")
#: A button that is hidden from everyone is only there to take Enter.
BUTTONS = "//button[not(@aria-hidden)] | //input[@type='submit']"
#: Buttons of these names do one thing, with the choice that their value holds.
CHOICES = {"faction"}
ERRORS = ".errorlist, .messages .error, .error:is([role=alert], [role=status]), #cause"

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


@dataclass(frozen=True)
class Place:
    """How to get to a page: the store and cookies, an address, and buttons to press there."""

    store: sqlite3.Connection
    cookies: list
    url: str
    presses: tuple = ()


class Unsendable(Exception):
    """What is wrong with a form."""


class Crawler:
    """Collects the `routes` it reached, the `faults` it found and the error `messages` it saw.

    `answers` holds what to enter, by route and field name, where not just anything will do.
    """

    def __init__(self, server, browse, answers, password):
        self.server, self.answers, self.password = server, answers, password
        self.database = server.store.folder / "data" / "battleline.sqlite3"
        self.seeded = self.snapshot()
        self.scripted, self.plain = browse(), browse(java_script_enabled=False)
        for page in (self.scripted, self.plain):
            page.on("dialog", lambda dialog: dialog.accept())
            page.on("request", self.note)
        self.fetched, self.urls, self.known, self.waiting = Counter(), set(), set(), deque()
        self.routes, self.faults, self.messages = set(), [], {}

    def enter(self, person, *paths):
        """Finds the buttons that this `Visitor` can reach from these addresses."""
        self.fetched.clear()
        self.urls.clear()
        start = Place(self.seeded, person.browser_cookies(), self.server.url)
        self.crawl(start, [(self.server.url + path, path) for path in paths])

    def submit_all(self):
        while self.waiting:
            place, button = self.waiting.popleft()
            try:
                self.submit(place, button)
            except (Unsendable, BrowserError) as error:
                self.faults.append(f"{button.text!r} at {place.url}: {error}")

    def crawl(self, place, links):
        """Fetches the links, and theirs in turn, without the browser."""
        self.restore(place, self.scripted)
        links = deque(links)
        while links:
            url, game = links.popleft()
            kind = kind_of(url)
            if url in self.urls or self.fetched[kind, game] >= ALIKE:
                continue
            self.urls.add(url)
            self.fetched[kind, game] += 1
            reply = self.scripted.request.get(url)
            self.routes |= {route_of(url), route_of(reply.url)}
            if not reply.ok:
                self.faults.append(f"The link to {url} answers {reply.status}.")
            elif is_html(reply):
                links += self.read(replace(place, url=url), reply.text(), reply.url)

    def read(self, place, text, url):
        """Queues the page's new buttons. Gives its links within the site, each with its game."""
        html = lxml.html.document_fromstring(text)
        for button in buttons(html, url):
            if button not in self.known:
                self.known.add(button)
                self.waiting.append((place, button))
        links = []
        for address in html.xpath(ADDRESSES):
            link = urljoin(url, address).partition("#")[0]
            # Each game has an accent colour of its own.
            accent = address.getparent().xpath("string(ancestor::*[@data-accent][1]/@data-accent)")
            if link.startswith(f"{self.server.url}/"):
                links.append((link, accent))
        return links

    def submit(self, place, button):
        # A button that a script hides is there for browsers without scripts.
        for page in (self.scripted, self.plain):
            self.restore(place, page)
            page.goto(place.url)
            for earlier in place.presses:
                self.press(page, earlier)
            if reply := self.press(page, button):
                break
        else:
            raise Unsendable("it cannot be seen")
        shown = page.locator(ERRORS).filter(visible=True).all_inner_texts()
        message = " ".join(" ".join(shown).split())
        if reply.status >= 500 or page.locator("#cause").count() or not (reply.ok or message):
            raise Unsendable(f"the answer is {reply.status} {message}")
        if message:
            self.messages[button.action, button.text] = message
        if is_html(reply):
            # A page that a POST rendered, or that changed in place, is reached by pressing again.
            after = Place(self.snapshot(), page.context.cookies(), page.url)
            has_address = reply.request.method == "GET" and reply.request.is_navigation_request()
            again = replace(place, presses=(*place.presses, button))
            links = self.read(after if has_address else again, page.content(), page.url)
            seen = {kind for kind, _ in self.fetched}
            if new := [(url, game) for url, game in links if kind_of(url) not in seen]:
                self.crawl(after, new)

    def press(self, page, button):
        """The reply, once the page has shown it. None if the button is hidden."""
        position = buttons(lxml.html.document_fromstring(page.content()), page.url).get(button)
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

    def note(self, request):
        if request.resource_type in ("document", "xhr", "fetch"):
            self.routes.add(route_of(request.url))

    def snapshot(self):
        copy = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.database)) as live:
            live.backup(copy)
        return copy

    def restore(self, place, page):
        with closing(sqlite3.connect(self.database)) as live:
            place.store.backup(live)
        page.context.clear_cookies()
        page.context.add_cookies(place.cookies)


def is_answer(reply):
    sent_on = 300 <= reply.status < 400
    return reply.request.resource_type in ("document", "xhr", "fetch") and not sent_on


def is_html(reply):
    return reply.headers.get("content-type", "").startswith("text/html")
