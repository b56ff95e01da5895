"""New lists that start as a copy of another."""

from dataclasses import replace

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.games.services import find
from builder.lists import folders, queries, revisions
from builder.lists.evaluation import EvaluatedList, evaluate_roster
from builder.lists.models import FleetList
from rules.engine.unknown import departed


def loses_rules(viewer: Viewer, evaluated: EvaluatedList) -> bool:
    """Whether the list's rules are private, and would not come along with the viewer's copy."""
    ruleset = evaluated.ruleset
    return bool(ruleset and not ruleset.public and find(evaluated.roster, viewer) is None)


def copy(viewer: Viewer, evaluated: EvaluatedList) -> FleetList:
    """Copy a list that the viewer may read. Its rules come along only if they may see those too."""
    mine = evaluate_roster(replace(evaluated.roster, player=queries.last_player(viewer)), viewer)
    if mine.ruleset is None and evaluated.ruleset:
        # Without its rules, the copy could not work out its title or what its units are.
        kept = departed(evaluated.evaluation, mine.evaluation, evaluated.roster)
        name = evaluated.title[: settings.LIMITS.name]
        mine = replace(mine, roster=replace(mine.roster, name=name, departed=kept))
    return revisions.create(viewer, mine, f"Copied from {evaluated.title}")


def duplicate(viewer: Viewer, evaluated: EvaluatedList) -> FleetList:
    suffix = " (copy)"
    name = evaluated.title[: settings.LIMITS.name - len(suffix)] + suffix
    twin = replace(evaluated, roster=replace(evaluated.roster, name=name), overlay=None)
    made = revisions.create(viewer, twin, f"Copied from {evaluated.title}")
    if evaluated.revision and (folder := evaluated.revision.fleet_list.folder):
        folders.move([made], folder)
    return made
