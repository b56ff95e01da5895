"""BattleScribe data, which is not ours to bundle, so its paths are arguments."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.houserules.services import imports
from builder.imports.importer import open_path
from builder.lists import revisions
from builder.lists.evaluation import pinned
from rules import archives
from rules.engine import edits
from rules.engine.roster import Roster
from tests.bench.timing import Case

POINTS, TARGET = 2_000, 15


def add(path):
    return imports.add(archives.path_files(Path(path), settings.LIMITS), None)[0][0]


def fleet_of(ruleset):
    """In the force with the most to offer, one of everything that fits the points."""
    blank = pinned(Roster(ruleset.game.key, settings={"points": POINTS}), ruleset)

    def added(evaluated, place, entry):
        new = evaluated.evaluation.create(place, entry).selection
        return replace(evaluated, roster=edits.add(evaluated.roster, place, new, stack=False))

    def inside(evaluated):
        return evaluated.evaluation.offers(evaluated.roster.selections[0].id)

    forces = [added(blank, None, offer.entry) for offer in blank.evaluation.offers(None)]
    evaluated = max(forces, key=lambda force: len(inside(force)))
    for offer in inside(evaluated):
        fuller = added(evaluated, evaluated.roster.selections[0].id, offer.entry)
        if evaluated.verdict.spent < fuller.verdict.spent <= POINTS:
            evaluated = fuller
    return evaluated


def edit_case(user, client, editing, data):
    """Also prints what it costs a new process to add the data, and to open the list."""
    afresh(f"{Path(data).name}: adding it", "add", data)
    case, url = _editing(user, client, editing, fleet_of(add(data)))
    afresh(f"{Path(data).name}: the first request", "get", url, user.username)
    return case


def afresh(name, *arguments):
    command = [sys.executable, "-m", "tests.bench.afresh", *arguments]
    seconds, megabytes = json.loads(subprocess.check_output(command))
    print(f"{name:58}{seconds:8.2f} CPU s{megabytes:6} MB")


def _units(selections):
    for selection in selections:
        if selection.entry.startswith("force:"):
            yield from _units(selection.selections)
        else:
            yield selection


def _editing(user, client, editing, evaluated):
    url = revisions.create(Viewer(user), evaluated).get_absolute_url()
    name = f"{evaluated.ruleset.name}: an edit, {evaluated.verdict.spent:,} points"
    edit = editing(client, url, list(_units(evaluated.roster.selections)))
    return Case(name, edit, TARGET, 2, before=edit.read), url


def roster_cases(user, client, editing, data, roster):
    add(data)
    evaluated = open_path(roster)
    name = f"Evaluating a roster of {len(list(evaluated.verdict.every_line()))} selections"
    ok = SimpleNamespace(status_code=200)
    verdict = Case(name, lambda _: replace(evaluated).verdict and ok, per_round=2)
    return [verdict, _editing(user, client, editing, evaluated)[0]]
