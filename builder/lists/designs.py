"""Units that a player has saved for use in other lists."""

from dataclasses import replace

from django.db.models import QuerySet

from builder.accounts.viewer import Viewer
from builder.lists import quotas
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import Design
from rules.engine import edits, listfile
from rules.engine.roster import Selection


def saved(viewer: Viewer, game: str) -> QuerySet[Design]:
    return Design.objects.filter(viewer.owns(), game=game)


def save(viewer: Viewer, evaluated: EvaluatedList, target: str) -> Design:
    """Save one copy of a selection. It replaces a design of the same name."""
    selection = replace(spelled_out(evaluated, edits.get(evaluated.roster, target)), count=1)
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
    size = quotas.ROW_BYTES + len(listfile.encode(design.document))
    if size > (design.stored_bytes or 0):
        quotas.admit(viewer, Design.objects.all(), "designs", size, new=design.pk is None)
    design.stored_bytes = size
    design.save()
    return design


def spelled_out(source: EvaluatedList, selection: Selection) -> Selection:
    """The selection with its defaults written in, because another list may have other ones."""
    fields = source.evaluation.fields(selection.id)
    return replace(
        selection,
        options={f.key: f.value for f in fields if f.value is not None}
        if fields
        else selection.options,
        selections=tuple(spelled_out(source, child) for child in selection.selections),
    )
