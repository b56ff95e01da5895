"""The editor and the PDF."""

import json
import random

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.imports.importer import open_file
from builder.lists import revisions
from tests.bench import battlescribe
from tests.bench.timing import Case, measure, signed_in
from tests.support.lists import army, fleet, pick

SHIPS = [
    "isa/white-star",
    "ea-third-age/omega",
    "ea-third-age/nova",
    "ea-third-age/hyperion-assault",
    "ea-third-age/olympus",
    "narn/gquan",
    "narn/frazi",
    "drazi/sunhawk",
    "vree/xill",
    "abbai/bimith",
]
EXTRA = pick("extra", name="Support weapon", cost=8)
UNITS = [
    pick("leader", 1, EXTRA),
    *(pick("infantry", 1, EXTRA, figures=figures) for figures in (4, 5, 6, 8)),
    pick("vehicle", **{"class": "medium", "movement": "tracked", "armour_front": "4d10"}),
    pick("vehicle", **{"class": "light", "movement": "wheeled", "transport": 6}),
    *map(pick, ("salvo/light-mortar", "air/strafing-run", "dropship")),
]


def create(user, document):
    viewer = Viewer(user)
    evaluated = open_file(json.dumps(document).encode(), viewer)
    return revisions.create(viewer, evaluated).get_absolute_url(), evaluated.roster


def editing(client, url, selections, seed=1):
    """Wanders between one and three of each selection, so that verdicts keep changing."""
    counts, dice = {selection.id: selection.count for selection in selections}, random.Random(seed)

    def edit(number):
        target = dice.choice(list(counts))
        more = counts[target] == 1 or (counts[target] == 2 and dice.random() < 0.3)
        counts[target] += 1 if more else -1
        form = f"op={'more' if more else 'fewer'}&id={target}&key={number}"
        kind = "application/x-www-form-urlencoded"
        return client.post(f"{url}edit/", form, kind, headers={"HX-Request": "true"})

    return edit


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
    edit = Case(f"{game}: an edit, 10 entries", editing(client, url, roster.selections), 12)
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
        Case(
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
    extra = [battlescribe.edit_case(user, client, editing, data) for data in options.data]
    extra += [battlescribe.roster_case(*pair) for pair in options.roster]
    return measure(
        [
            Case("The empty page", lambda _: client.get("/empty/"), per_round=25),
            *game_cases(user, client, "A Call to Arms", usual, thirty),
            *game_cases(user, client, "Tomorrow's War", army(*UNITS), army(*UNITS * 3)),
            *extra,
        ]
    )
