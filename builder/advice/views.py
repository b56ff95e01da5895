from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import viewer_of
from builder.advice import services
from builder.collection.services import counts
from builder.core.refusals import flashed
from builder.lists.access import own_revision
from builder.lists.evaluation import evaluate_revision
from builder.lists.fields import WHOLE_NUMBER
from rules.engine import listfile

DONE = {"mend": "Mended the list", "finish": "Finished the list"}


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
    context = {
        "goal": goal,
        "evaluated": evaluated,
        "fleet_list": revision.fleet_list,
        "game": evaluated.ruleset and evaluated.ruleset.game,
        "advice": found,
        "suggestions": [(s, listfile.compact(s.roster).decode()) for s in found.suggestions],
        "pins": pins,
        "has_collection": bool(counts(viewer, evaluated.roster.game)),
    }
    return render(request, "advice/advice.html", context)
