from dataclasses import replace
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import viewer_of
from builder.advice import services
from builder.collection import stock
from builder.core.refusals import flashed
from builder.lists import groupings
from builder.lists.access import own_revision
from builder.lists.evaluation import EvaluatedList, evaluate_revision
from builder.lists.fields import WHOLE_NUMBER
from rules.engine import listfile
from rules.engine.advice import Suggestion
from rules.engine.miniatures import Stock

DONE = {"mend": "Mended the list", "finish": "Finished the list"}


class Shown(NamedTuple):
    suggestion: Suggestion
    #: The list file that Apply sends back.
    document: str
    stand_ins: list[stock.StandIn]
    lacking: list[tuple[str, int]]


@require_http_methods(["GET", "HEAD", "POST"])
def advice(request: HttpRequest, list_id: str, goal: str) -> HttpResponse:
    viewer, revision = viewer_of(request), own_revision(request, list_id)
    if request.method == "POST":
        seen = request.POST.get("revision", "")
        with flashed(request, f"{DONE[goal]}. You can undo that."):
            roster = listfile.read(request.POST.get("list", "").encode(), settings.LIMITS)
            services.take(
                viewer,
                list_id,
                int(seen) if WHOLE_NUMBER.fullmatch(seen) else 0,
                roster,
                DONE[goal],
            )
        return redirect(revision.fleet_list)
    evaluated, lean = evaluate_revision(revision), request.GET.get("lean", "")
    pins = [pin for pin in request.GET.getlist("pin") if evaluated.roster.find(pin)]
    found = services.advise(
        viewer, evaluated, goal, pins=pins, lean=lean, owned_only="owned" in request.GET
    )
    owned = services.stock_of(viewer, evaluated)
    context = {
        "goal": goal,
        "evaluated": evaluated,
        "fleet_list": revision.fleet_list,
        "game": evaluated.ruleset and evaluated.ruleset.game,
        "advice": found,
        "suggestions": [_shown(one, evaluated, owned) for one in found.suggestions],
        "pins": pins,
        "units": groupings.units(evaluated.verdict.lines),
        "has_collection": bool(owned and owned.owned),
        "owned_only": "owned" in request.GET,
    }
    return render(request, "advice/advice.html", context)


def _shown(suggestion: Suggestion, evaluated: EvaluatedList, owned: Stock | None) -> Shown:
    document, reference = listfile.compact(suggestion.roster).decode(), evaluated.reference
    if not (reference and owned and owned.owned):
        return Shown(suggestion, document, [], [])
    after = replace(evaluated, roster=suggestion.roster).evaluation
    stand_ins = stock.stand_ins(reference, after, owned)
    return Shown(suggestion, document, stand_ins, stock.lacking(reference, after, owned))
