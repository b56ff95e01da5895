"""Saved designs, and the hand-priced lines that a player has used before."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.db.models import QuerySet

from builder.accounts.viewer import Viewer
from builder.lists import queries
from builder.lists.evaluation import EvaluatedList, evaluate_revision
from builder.lists.models import Design
from rules.engine import edits, listfile
from rules.engine.roster import Selection, walk

LISTS_RECALLED = 50


def saved(viewer: Viewer, game: str) -> QuerySet[Design]:
    return Design.objects.filter(viewer.owns(), game=game)


def save(viewer: Viewer, evaluated: EvaluatedList, target: str) -> Design:
    """Save one copy of a selection. It replaces a design of the same name."""
    selection = replace(_spelled_out(evaluated, edits.get(evaluated.roster, target)), count=1)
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
    found: dict[str, Selection] = {}

    def new_in(tops: Iterable[Selection]) -> Iterator[tuple[str, Selection]]:
        for selection in walk(tops):
            name = selection.name.strip()
            if selection.entry in wanted and name and name not in found:
                yield name, replace(selection, count=1)

    for revision in recent.order_by("-created_at")[:LISTS_RECALLED]:
        source = evaluate_revision(revision)
        for name, selection in new_in(source.roster.selections):
            found[name] = _spelled_out(source, selection)
    for name, selection in new_in(design.selection for design in saved(viewer, game)):
        found[name] = selection
    return {name: evaluated.evaluation.adopt(found[name]) for name in sorted(found)}


def _spelled_out(source: EvaluatedList, selection: Selection) -> Selection:
    """The selection with its defaults written in, because another list may have other ones."""
    fields = source.evaluation.fields(selection.id)
    return replace(
        selection,
        options={f.key: f.value for f in fields if f.value is not None}
        if fields
        else selection.options,
        selections=tuple(_spelled_out(source, child) for child in selection.selections),
    )
