"""BattleScribe data, which is not ours to bundle, so its paths are arguments. Times are CPU."""

import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.houserules.services import imports
from builder.imports.importer import open_path
from builder.lists import revisions
from builder.lists.evaluation import pinned
from rules import archives
from rules.engine import edits
from rules.engine.roster import Roster
from rules.models import RuleSet
from tests.bench.pages import edit_case, editing
from tests.bench.timing import Case, measure, signed_in

POINTS, NEAR_ENOUGH, TARGET = 2_000, 30, 15


def add(path):
    return imports.add(archives.path_files(Path(path), settings.LIMITS), None)[0][0]


def fleet_of(ruleset):
    """In the catalogue whose first force offers the most, one of everything that fits."""
    blank = pinned(Roster(ruleset.game.key, settings={"points": POINTS}), ruleset)

    def added(evaluated, place, entry):
        new = evaluated.evaluation.create(place, entry).selection
        return replace(evaluated, roster=edits.add(evaluated.roster, place, new, stack=False))

    def choices(evaluated):
        tree = evaluated.evaluation.tree
        return tree.choices(tree.root.children[0])

    firsts = {offer.faction: offer.entry for offer in reversed(blank.evaluation.offers(None))}
    forces = (added(blank, None, entry) for entry in firsts.values())
    evaluated = max(forces, key=lambda force: len(choices(force)))
    for choice in choices(evaluated):
        if evaluated.verdict.spent < POINTS - NEAR_ENOUGH:
            fuller = added(evaluated, evaluated.roster.selections[0].id, choice.entry)
            if evaluated.verdict.spent < fuller.verdict.spent <= POINTS:
                evaluated = fuller
    return evaluated


def afresh(name, *arguments):
    command = [sys.executable, "-m", "tests.bench.afresh", *arguments]
    seconds, megabytes = json.loads(subprocess.check_output(command))
    print(f"{name:58}{seconds:8.2f} CPU s{megabytes:6} MB", flush=True)


def units(selections):
    for selection in selections:
        if selection.entry.startswith("force:"):
            yield from units(selection.selections)
        else:
            yield selection


def list_case(user, client, evaluated):
    """An edit. It also prints what it costs a new process to open the list."""
    url = revisions.create(Viewer(user), evaluated).get_absolute_url()
    name = (
        f"{evaluated.verdict.faction[1].rpartition(' - ')[2]}, {evaluated.verdict.spent:,} points"
    )
    afresh(f"{name}: the first request", "get", url, user.username)
    edit = editing(client, url, list(units(evaluated.roster.selections)))
    return edit_case(f"{name}: an edit", edit, TARGET, 2)


def reference_pages(user, evaluated):
    """What it costs a new process to show the pages that are about the whole game."""
    rules = f"{evaluated.ruleset.key}/{evaluated.ruleset.version}"
    faction = urlencode({"faction": evaluated.verdict.faction[1]})
    pages = {
        "The units table": f"/rules/{rules}/entries/",
        "The units table, for that list's faction": f"/rules/{rules}/entries/?{faction}",
        "The glossary": f"/rules/{rules}/glossary/",
        "The API's first page of entries": f"/api/v1/games/{rules}/entries/",
    }
    for name, url in pages.items():
        afresh(name, "get", url, user.username)


def main(options):
    settings.ROOT_URLCONF = "tests.bench.urls"
    user, client = signed_in("bench")
    cases = [Case("The empty page", lambda _: client.get("/empty/"), per_round=25)]
    for data in options.data:
        afresh(f"{Path(data).name}: adding it", "add", data)
        evaluated = fleet_of(RuleSet.objects.latest("pk"))
        cases.append(list_case(user, client, evaluated))
        reference_pages(user, evaluated)
    for data, roster in options.roster:
        add(data)
        cases.append(list_case(user, client, open_path(roster)))
    return measure(cases, time.process_time)
