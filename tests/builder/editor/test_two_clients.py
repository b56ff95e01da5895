"""Two clients edit one list over a network that loses requests and replies, and reload at will.

The clients follow static/js/outbox.js, and know the list only from the HTML that they are sent.
tests/browser/test_two_tabs.py puts the script itself through the same.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count, pairwise
from urllib.parse import parse_qsl

import lxml.html
import pytest

from builder.accounts.viewer import digest
from builder.core.outbox import Tap
from rules.engine.roster import walk
from tests.support.lists import document, pick

SHIPS, FLEETS = ("a", "b", "c"), ("red", "blue")
OPEN = ",".join(("settings", *SHIPS, *FLEETS))
serial = count(100)


@dataclass
class Sent:
    form: dict
    #: The facts on the sender's page when the player tapped.
    knew: set
    status: int = 0
    asked: str = ""

    @property
    def key(self):
        return digest(Tap({name: str(value) for name, value in self.form.items()}).key)


@dataclass
class Client:
    person: object
    url: str
    dice: random.Random
    outbox: list = field(default_factory=list)
    questions: list = field(default_factory=list)
    history: list = field(default_factory=list)

    def reload(self):
        self.tab = f"tab{next(serial)}"
        self.show(self.person.get(self.url, {"open": OPEN}))

    def show(self, response):
        page = lxml.html.fromstring(response.content.decode())
        self.revision = page.get_element_by_id("workspace").get("data-revision")
        self.shown = {}
        for form in page.xpath("//form[starts-with(@id, 'form-')]"):
            target = form.get("id").removeprefix("form-")
            for name in ("name", "notes", "count"):
                for value in form.xpath(f"input[@name='seen.{name}']/@value"):
                    self.shown[target, name] = value
            if target != "settings":
                rows = [row.get("id")[2:] for row in form.iterancestors("li")]
                self.shown[target, "place"] = "".join(rows[1:2])
        return page

    def expected(self, target, name):
        value = self.shown[target, name]
        for form in (
            sent.form for sent in self.outbox if sent.form.get("id", "settings") == target
        ):
            value = form.get(name, value)
            if name == "count":
                value = str(int(value) + {"more": 1, "fewer": -1}.get(form["op"], 0))
        return value

    def tap(self, knew=None, **form):
        form = {"revision": self.revision, **form, "tab": self.tab, "key": next(serial)}
        sent = Sent(form, knew or {(*where, value) for where, value in self.shown.items()})
        self.outbox.append(sent)
        self.history.append(sent)

    def act(self):
        dice = self.dice
        ship = dice.choice(
            [key for key in (*SHIPS, *FLEETS) if (key, "name") in self.shown] or [""]
        )
        op = dice.choice(
            ["text"] * 4 + ["count", "more", "fewer", "remove", "move", "undo", "redo"]
        )
        if op in ("undo", "redo"):
            self.tap(op=op)
        elif op == "text" or ship not in SHIPS:
            name, target = (
                dice.choice(["name", "notes"]),
                dice.choice([ship or "settings", "settings"]),
            )
            where = {"op": "settings"} if target == "settings" else {"op": "update", "id": target}
            seen = self.expected(target, name)
            self.tap(**where, **{name: f"text{next(serial)}", f"seen.{name}": seen})
        elif op == "count":
            seen = self.expected(ship, "count")
            self.tap(op="update", id=ship, count=str(dice.randint(1, 9)), **{"seen.count": seen})
        elif op == "move":
            self.tap(op=op, id=ship, to=dice.choice(["", *FLEETS]))
        else:
            self.tap(op=op, id=ship)

    def answer(self):
        """Takes the first choice, "mine", having read the question and the list beneath it."""
        if self.questions:
            query, knew = self.questions.pop(0)
            self.tap(knew, **dict(parse_qsl(query, keep_blank_values=True)))

    def send(self, reply_arrives=True):
        if not self.outbox:
            return
        sent = self.outbox[0]
        headers = {"HX-Request": "true"}
        response = self.person.post(
            f"{self.url}edit/", {**sent.form, "open": OPEN}, headers=headers
        )
        assert response.status_code in (200, 409, 422)
        if reply_arrives:
            self.outbox.pop(0)
            outcome = self.show(response).get_element_by_id("outcome")
            sent.status, sent.asked = response.status_code, outcome.text_content()
            sent.asked += outcome.get("data-notice")
            knew = {(*where, value) for where, value in self.shown.items()}
            self.questions += [(query, knew) for query in outcome.xpath(".//button/@value")[:1]]


def facts(roster):
    found = {("settings", "name", roster.name), ("settings", "notes", roster.notes)}
    places = {child.id: s.id for s in walk(roster.selections) for child in s.selections}
    for s in walk(roster.selections):
        values = {"name": s.name, "notes": s.notes, "count": s.count, "place": places.get(s.id, "")}
        found |= {(s.id, name, str(value)) for name, value in values.items()}
    return found


def play(owner, seed):
    ships = [{**pick("ca", 2, name=key), "id": key} for key in SHIPS]
    fleets = [{**pick("fleet", name=key), "id": key} for key in FLEETS]
    pool, dice = owner.start(document("ship-types", *ships, *fleets)), random.Random(seed)
    clients = [Client(owner, pool.get_absolute_url(), dice) for _ in range(2)]
    for client in clients:
        client.reload()
    for _ in range(70):
        client = dice.choice(clients)
        steps = [
            client.act,
            client.send,
            lambda c=client: c.send(False),
            client.answer,
            client.reload,
        ]
        dice.choices(steps, [8, 7, 2, 2, 1])[0]()
    for client in clients:
        while client.outbox:
            client.send()
    return list(pool.revisions.order_by("number")), [s for c in clients for s in c.history]


@pytest.mark.sqlite
@pytest.mark.parametrize("seed", range(12))
def test_every_edit_is_in_the_list_or_was_replaced_knowingly_or_is_shown(owner, seed):
    revisions, sent = play(owner, seed)
    by_key = {one.key: one for one in sent}
    own = {}
    for before, after in pairwise(revisions):
        edit, was, now = by_key.pop(after.key), facts(before.roster), facts(after.roster)
        form = edit.form
        assert edit.status == 200
        lost = was - now
        if form["op"] in ("more", "fewer") and (kept := after.roster.find(form["id"])):
            step = 1 if form["op"] == "more" else -1
            assert kept.count == before.roster.find(form["id"]).count + step
            lost = {fact for fact in lost if fact[:2] != (form["id"], "count")}
        made = own.setdefault(form["tab"], set())
        typed_over = {
            (form.get("id", "settings"), k[5:], v) for k, v in form.items() if "seen." in k
        }
        assert lost <= edit.knew | made | typed_over, form
        made |= now - was
        assert all(
            form[name] in {fact[2] for fact in now} for name in ("name", "notes") if name in form
        )

    # What made no revision was questioned or refused in view, or had nothing left to change.
    for edit in by_key.values():
        typed = edit.form.get("name") or edit.form.get("notes")
        if edit.status == 200:
            assert edit.form["op"] == "move" or "count" in edit.form, edit.form
        else:
            assert edit.asked.strip()
            assert typed is None or typed in edit.asked
    assert Counter(one.status for one in sent)[409] > 0
