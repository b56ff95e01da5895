"""The page that starts a new list."""

from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of
from builder.core.forms import last_values
from builder.games.emblems import emblem_for
from builder.games.views import ruleset_or_404
from builder.lists import queries, revisions
from builder.lists.evaluation import EvaluatedList, pinned
from builder.lists.examples import examples
from builder.lists.fields import typed
from rules import store
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.protocol import Field, Start
from rules.engine.roster import Roster
from rules.engine.text import listed


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(request, key)
    game, starts = ruleset.game, store.evaluator(ruleset).reference.starts
    evaluated, error = pinned(Roster(game.key), ruleset), ""
    start = None
    if request.method == "POST":
        form = last_values(request.POST)
        chosen = edits.merged({}, typed(evaluated.evaluation.fields(None), form))
        evaluated = pinned(Roster(game.key, settings=chosen), ruleset)
        start = next((one for one in starts if one.faction == form.get("faction")), None)
        # Enter in a field sends no faction. The page comes back with what was typed.
        wanted = [f.label for f in _asked(evaluated, starts) if f.required and f.value is None]
        if wanted and (start or not starts):
            error = f"Fill in {listed(wanted)} to start the list."
        elif start or not starts:
            viewer = owner_of(request)
            roster = replace(_started(evaluated, start), player=queries.last_player(viewer))
            try:
                return redirect(revisions.create(viewer, pinned(roster, ruleset)))
            except Refused as refusal:
                error = str(refusal)
    fields = evaluated.evaluation.fields(None)
    choosing = next((f for f in fields if starts and f.key == starts[0].setting), None)
    context = {
        "ruleset": ruleset,
        "game": game,
        "emblem": emblem_for(game.key),
        "fields": _asked(evaluated, starts),
        "chosen": start,
        "noun": choosing.label.lower() if choosing else "faction",
        "tiles": [(one, emblem_for(game.key, one.faction)) for one in starts],
        "examples": [(slug, one) for (of, slug), one in examples().items() if of == ruleset.key],
        "error": error,
    }
    return render(request, "home/new.html", context, status=400 if error else 200)


def _asked(evaluated: EvaluatedList, starts: Sequence[Start]) -> list[Field]:
    """The settings on the page, but for the one that the tiles choose."""
    tiled = starts[0].setting if starts else None
    return [f for f in evaluated.evaluation.fields(None) if f.primary and f.key != tiled]


def _started(evaluated: EvaluatedList, start: Start | None) -> Roster:
    roster = evaluated.roster
    if start and start.setting:
        return replace(roster, settings={**roster.settings, start.setting: start.faction})
    if start and (force := evaluated.evaluation.create(None, start.entry)):
        return edits.add(roster, None, force.selection, stack=False)
    return roster
