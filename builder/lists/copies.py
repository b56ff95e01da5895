"""New lists that start as a copy of another."""

from dataclasses import replace

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.lists import folders, queries, revisions
from builder.lists.evaluation import EvaluatedList, evaluate_roster
from builder.lists.models import FleetList


def copy(viewer: Viewer, evaluated: EvaluatedList) -> FleetList:
    """Copy a list that the viewer may read. Its rules come along only if they may see those too."""
    mine = evaluate_roster(replace(evaluated.roster, player=queries.last_player(viewer)), viewer)
    return revisions.create(viewer, mine, f"Copied from {evaluated.title}")


def duplicate(viewer: Viewer, evaluated: EvaluatedList) -> FleetList:
    suffix = " (copy)"
    name = evaluated.title[: settings.LIMITS.name - len(suffix)] + suffix
    twin = replace(evaluated, roster=replace(evaluated.roster, name=name))
    made = revisions.create(viewer, twin, f"Copied from {evaluated.title}")
    if evaluated.revision and (folder := evaluated.revision.fleet_list.folder):
        folders.move([made], folder)
    return made
