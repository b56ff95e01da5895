"""The page that starts a new list."""

from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of
from builder.core.forms import last_values
from builder.games.views import ruleset_or_404
from builder.lists import revisions
from builder.lists.evaluation import pinned
from builder.lists.fields import typed
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.roster import Roster


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(request, key)
    evaluated, error = pinned(Roster(ruleset.game.key), ruleset), ""
    if request.method == "POST":
        form = last_values(request.POST)
        chosen = edits.merged({}, typed(evaluated.evaluation.fields(None), form))
        evaluated = pinned(
            replace(evaluated.roster, name=form.get("name", ""), settings=chosen), ruleset
        )
        name = evaluated.roster.name.strip() or f"{ruleset.game.name} list"
        try:
            named = pinned(replace(evaluated.roster, name=name), ruleset)
            return redirect(revisions.create(owner_of(request), named))
        except Refused as refusal:
            error = str(refusal)
    context = {
        "evaluated": evaluated,
        "game": ruleset.game,
        "fields": [field for field in evaluated.evaluation.fields(None) if field.primary],
        "error": error,
        "limits": settings.LIMITS,
    }
    return render(request, "home/new.html", context, status=400 if error else 200)
