"""Saved designs, and the hand-priced lines that a player has used before."""

from dataclasses import replace

from django.db.models import QuerySet

from builder.accounts.viewer import Viewer
from builder.lists import queries
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import Design
from rules.engine import edits, listfile
from rules.engine.roster import Selection, walk

LISTS_RECALLED = 50


def saved(viewer: Viewer, game: str) -> QuerySet[Design]:
    return Design.objects.filter(viewer.owns(), game=game)


def save(viewer: Viewer, evaluated: EvaluatedList, target: str) -> Design:
    """Save one copy of a selection. It replaces a design of the same name."""
    selection = replace(edits.get(evaluated.roster, target), count=1)
    game, name = evaluated.roster.game, evaluated.title_of(target)
    namesakes = saved(viewer, game).filter(name=name)
    # Without a name of its own it replaces only an identical design, as after a retry.
    replaced = (
        d
        for d in namesakes
        if selection.name.strip() or edits.shape(d.selection) == edits.shape(selection)
    )
    design = next(replaced, None) or Design(**viewer.ownership, game=game, name=name)
    design.document = listfile.dump_selection(selection)
    design.save()
    return design


def used_before(viewer: Viewer, evaluated: EvaluatedList, place: str) -> dict[str, Selection]:
    """By name, the named lines in the viewer's recent lists and designs that `place` may hold."""
    game = evaluated.roster.game
    wanted = {offer.entry for offer in evaluated.evaluation.offers(place) if offer.designed}
    recent = queries.heads().filter(viewer.owns("fleet_list__"), ruleset__game__key=game)
    tops = [s for r in recent.order_by("-created_at")[:LISTS_RECALLED] for s in r.roster.selections]
    tops += [design.selection for design in saved(viewer, game)]
    found: dict[str, Selection] = {}
    for selection in walk(tops):
        if selection.entry in wanted and selection.name.strip():
            found.setdefault(selection.name.strip(), replace(selection, count=1))
    return dict(sorted(found.items()))
