"""The walk from page to page.

Links are fetched without the browser, which is much quicker. The store and the cookies are put
back before each press, so a form that deletes something spoils no other. What a press leads to
is crawled in its turn.

A page is loaded once for all its plain forms, which stay.js sends without leaving it. Unless the
answer is a clean success, the button is pressed again, and the page is judged as a user sees it.
"""

import re
import sqlite3
from collections import Counter, deque
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urljoin

import lxml.html
from playwright.sync_api import Error as BrowserError

from tests.support.crawler.buttons import buttons, kind_of, route_of
from tests.support.crawler.presser import Presser, Unsendable
from tests.support.crawler.snapshots import Snapshots

#: How many pages of one kind to fetch for each game.
ALIKE = 3
#: Links, panels that load on request, and addresses that are shown for copying.
ADDRESSES = "//a/@href | //@hx-get | //input[@readonly][starts-with(@value, 'http')]/@value"
ERRORS = ".errorlist, .messages .error, .error:is([role=alert], [role=status]), #cause"
VISIBLE_TEXTS = """selector => [...document.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }))
    .map((one) => one.innerText)"""
STAY = Path(__file__).with_name("stay.js").read_text()


@dataclass(frozen=True)
class Place:
    """How to get to a page: the store and cookies, an address, and buttons to press there."""

    store: sqlite3.Connection
    cookies: list
    url: str
    presses: tuple = ()


@dataclass(frozen=True)
class Loaded:
    """The place that the browser shows, and the store and cookies once it had loaded."""

    place: Place
    state: Place


class Crawler:
    """Collects the `routes` it reached, the `faults` it found and the error `messages` it saw."""

    def __init__(self, server, browse, answers, password):
        self.server, self.press = server, Presser(answers, password).press
        self.snapshots = Snapshots(server.store.folder / "data" / "battleline.sqlite3")
        self.seeded = self.snapshots.take()
        self.scripted, self.plain = browse(), browse(java_script_enabled=False)
        self.spare, self.loaded = self.scripted.context.new_page(), None
        for page in (self.scripted, self.plain):
            page.on("dialog", lambda dialog: dialog.accept())
            page.context.on("request", self.note)
        self.fetched, self.urls, self.known, self.waiting = Counter(), set(), set(), deque()
        self.routes, self.shown, self.faults, self.messages = set(), set(), [], {}

    def enter(self, person, *paths):
        """Finds the buttons that this `Visitor` can reach from these addresses."""
        self.fetched.clear()
        self.urls.clear()
        start = Place(self.seeded, person.browser_cookies(), self.server.url)
        self.crawl(start, [(self.server.url + path, path) for path in paths])

    def submit_all(self, only=""):
        """`only` is a pattern for the names of the routes whose pages or forms to try."""
        while self.waiting:
            place, button = self.waiting.popleft()
            if not any(re.search(only, route) for route in (button.page, button.action)):
                continue
            reused = self.loaded and self.loaded.place is place
            try:
                self.submit(place, button)
            except (Unsendable, BrowserError) as error:
                self.loaded = None
                if reused:  # A page that polls may have shown what an earlier press did.
                    self.waiting.appendleft((place, button))
                else:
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
        page = self.scripted
        if not (self.loaded and self.loaded.place is place):
            self.load(place, page)
            self.loaded = Loaded(place, self.state(page, page.url))
        self.restore(self.loaded.state, page)
        page.evaluate(STAY, ERRORS)
        if not (reply := self.press(page, button, stays=True)):
            # A button that a script hides is there for browsers without scripts.
            return self.submit_afresh(place, button, self.plain)
        fetched = page.evaluate("window.fetched")
        if fetched and fetched["clean"]:
            return self.follow_fetched(place, button, reply, fetched["html"], fetched["url"])
        self.loaded = None
        if fetched:
            return self.submit_afresh(place, button, page)
        return self.judge(place, button, page, reply)

    def submit_afresh(self, place, button, page):
        self.load(place, page)
        if not (reply := self.press(page, button)):
            raise Unsendable("it cannot be seen")
        self.judge(place, button, page, reply)

    def load(self, place, page):
        self.restore(place, page)
        page.goto(place.url)
        for earlier in place.presses:
            self.press(page, earlier)

    def judge(self, place, button, page, reply):
        shown = page.evaluate(VISIBLE_TEXTS, ERRORS)
        message = " ".join(" ".join(shown).split())
        if (
            reply.status >= 500
            or page.evaluate(VISIBLE_TEXTS, "#cause")
            or not (reply.ok or message)
        ):
            raise Unsendable(f"the answer is {reply.status} {message}")
        if message:
            self.messages[button.action, button.text] = message
        if is_html(reply):
            has_address = reply.request.method == "GET" and reply.request.is_navigation_request()
            self.follow(place, button, self.state(page, page.url), page.content(), has_address)

    def follow_fetched(self, place, button, reply, html, url):
        if not html:
            return
        after, waiting = self.state(self.scripted, url), len(self.waiting)
        has_address = reply.request.method == "GET"
        self.follow(place, button, after, html, has_address)
        # A page with no new button is still shown once, for its script errors.
        if has_address and len(self.waiting) == waiting and kind_of(url) not in self.shown:
            self.load(after, self.spare)

    def follow(self, place, button, after, html, has_address):
        # A page that a POST rendered, or that changed in place, is reached by pressing again.
        again = replace(place, presses=(*place.presses, button))
        links = self.read(after if has_address else again, html, after.url)
        seen = {kind for kind, _ in self.fetched}
        if new := [(url, game) for url, game in links if kind_of(url) not in seen]:
            self.crawl(after, new)

    def note(self, request):
        if request.resource_type in ("document", "xhr", "fetch"):
            self.routes.add(route_of(request.url))
        if request.resource_type == "document":
            self.shown.add(kind_of(request.url))

    def state(self, page, url):
        return Place(self.snapshots.take(), page.context.cookies(), url)

    def restore(self, place, page):
        self.snapshots.restore(place.store)
        page.context.clear_cookies()
        page.context.add_cookies(place.cookies)


def is_html(reply):
    return reply.headers.get("content-type", "").startswith("text/html")
