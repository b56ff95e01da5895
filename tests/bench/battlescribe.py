"""BattleScribe data, which is not ours to bundle, so its paths are arguments."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.config.listfiles import open_path
from builder.houserules.services import adding
from builder.lists.services import writing
from builder.lists.services.opening import pinned
from rules import archives
from rules.engine import edits
from rules.engine.roster import Roster
from tests.bench.timing import Case

POINTS = 1_500


def add(path):
    return adding.add(archives.path_files(Path(path), settings.LIMITS), None)[0]


def fleet_of(ruleset):
    """In the force with the most to offer, one of everything that fits the points."""
    blank = pinned(Roster(ruleset.game.key, settings={"points": POINTS}), ruleset)

    def added(opened, place, entry):
        new = opened.evaluation.create(place, entry).selection
        return replace(opened, roster=edits.add(opened.roster, place, new, stack=False))

    def inside(opened):
        return opened.evaluation.offers(opened.roster.selections[0].id)

    forces = [added(blank, None, offer.entry) for offer in blank.evaluation.offers(None)]
    opened = max(forces, key=lambda force: len(inside(force)))
    for offer in inside(opened):
        fuller = added(opened, opened.roster.selections[0].id, offer.entry)
        if opened.verdict.spent < fuller.verdict.spent <= POINTS:
            opened = fuller
    return opened


def edit_case(user, client, editing, data):
    opened = fleet_of(add(data))
    url = writing.create(Viewer(user), opened).get_absolute_url()
    name = f"{opened.ruleset.name}: an edit, {opened.verdict.spent:,} points"
    return Case(name, editing(client, url, opened.roster.selections[0].selections), 30)


def roster_case(data, roster):
    add(data)
    opened = open_path(roster)
    name = f"Evaluating a roster of {len(list(opened.verdict.every_line()))} selections"
    return Case(name, lambda _: replace(opened).verdict and SimpleNamespace(status_code=200))
