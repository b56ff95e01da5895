"""The editor and the PDF."""

import gzip
import json
import random
import re
import statistics
from urllib.parse import urlencode

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.collection import services as collection
from builder.imports.importer import open_file
from builder.lists import revisions
from tests.bench import tournament
from tests.bench.timing import Case, measure, signed_in
from tests.support.lists import army, fleet, pick
from tests.support.samples import SHIPS, UNITS

GZIP = b"\x1f\x8b"
PART = re.compile(r'<\w+ id="([^"]+)"[^>]* data-version="(\w+)"')
PAGE_STATE = re.compile(r'data-(revision|collects)="(\w+)"')
EDIT_TARGET, REPLY_TARGET = 5, 12_000


def create(user, document):
    viewer = Viewer(user)
    evaluated = open_file(json.dumps(document).encode(), viewer)
    return revisions.create(viewer, evaluated).get_absolute_url(), evaluated.roster


def editing(client, url, selections, seed=1):
    """Wanders between one and three of each selection, so that verdicts keep changing.

    Like the browser, it sends the revision and the versions of the parts that its page holds.
    """
    counts, dice = {selection.id: selection.count for selection in selections}, random.Random(seed)
    page, have, replies = {}, {}, [client.get(url)]

    def read(_=None):
        """The browser's part, which is not timed."""
        if replies and (response := replies.pop()).status_code == 200:
            html = response.content
            html = (gzip.decompress(html) if html.startswith(GZIP) else html).decode()
            have.update(PART.findall(html))
            page.update(PAGE_STATE.findall(html), have=",".join(have.values()))
            edit.sizes.append(len(html.encode()))

    def edit(number):
        read()
        target = dice.choice(list(counts))
        more = counts[target] == 1 or (counts[target] == 2 and dice.random() < 0.3)
        counts[target] += 1 if more else -1
        form = {**page, "op": "more" if more else "fewer", "id": target, "key": number, "tab": seed}
        kind = "application/x-www-form-urlencoded"
        replies.append(
            client.post(f"{url}edit/", urlencode(form), kind, headers={"HX-Request": "true"})
        )
        return replies[-1]

    edit.read, edit.sizes = read, []
    read()
    edit.sizes.clear()
    return edit


def edit_case(name, edit, target, *more):
    return Case(name, edit, target, *more, before=edit.read)


def game_cases(user, client, game, usual, thirty):
    url, roster = create(user, usual)
    large_url, large = create(user, {**usual, "selections": usual["selections"] * 10})
    sheet_url, sheet = create(user, thirty)

    def rename(number):
        """Typst remembers layouts, so every card and the title differ from the last time's."""
        for selection in sheet.selections:
            client.post(f"{sheet_url}edit/", {"op": "update", "id": selection.id, "name": number})
        client.post(f"{sheet_url}edit/", {"op": "settings", "name": number})
        client.cookies.pop("messages", None)

    half = create(user, {**usual, "selections": usual["selections"][:5]})[0]
    over = create(user, {**usual, "selections": usual["selections"] * 2})[0]
    edit = edit_case(
        f"{game}: an edit, 10 entries", editing(client, url, roster.selections), EDIT_TARGET
    )
    return [
        edit,
        Case(f"{game}: mending 20 entries", lambda _: client.get(f"{over}mend/"), 250, 1),
        Case(f"{game}: finishing 5 entries", lambda _: client.get(f"{half}finish/"), 250, 1),
        Case(f"{game}: the editor page, 10 entries", lambda _: client.get(url), 15),
        Case(
            f"{game}: a PDF of 30 cards",
            lambda _: client.get(f"{sheet_url}sheet/?as=pdf"),
            200,
            1,
            before=rename,
        ),
        edit_case(
            f"{game}: an edit, 100 entries, against 10",
            editing(client, large_url, large.selections),
            10,
            3,
            edit,
        ),
    ]


def main(options):
    settings.ROOT_URLCONF = "tests.bench.urls"
    user, client = signed_in("bench")
    usual = fleet("army-of-light", *SHIPS, points=13)
    thirty = fleet(
        "army-of-light",
        *(pick(ship, 3) for ship in [*SHIPS[:6], *SHIPS[7:], "narn/tloth"]),
        points=32,
    )
    games = [
        game_cases(user, client, "A Call to Arms", usual, thirty),
        game_cases(user, client, "Tomorrow's War", army(*UNITS), army(*UNITS * 3)),
    ]
    collector, their_client = signed_in("collector")
    collection.change(Viewer(collector), "acta", lambda _: dict.fromkeys(SHIPS, 1))
    url, roster = create(collector, usual)
    edit = editing(their_client, url, roster.selections)
    collecting = edit_case("A Call to Arms: an edit by a player with a collection", edit, None)
    empty = Case("The empty page", lambda _: client.get("/empty/"), per_round=25)
    pairing = tournament.cases(user, client, next(one for one in games[0] if "PDF" in one.name))
    within = measure([empty, *games[0], *games[1], collecting, *pairing])
    for edit, *_ in games:
        usual_size, largest = statistics.median(edit.request.sizes), max(edit.request.sizes)
        print(f"{edit.name}: its reply is {usual_size:,.0f} bytes, and {largest:,} at most")
        within &= largest <= REPLY_TARGET
    return within
