"""What the editor loads when a panel is opened. Without JavaScript, each is a page of its own."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import viewer_of
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.editor.destinations import destinations, subgroups_for
from builder.editor.side_by_side import side_by_side
from builder.games.terms import term_page
from builder.lists import designs, prices
from builder.lists.access import own_revision
from builder.lists.edits.conflicts import place_of
from builder.lists.evaluation import evaluate_revision


@require_safe
def preview(request: HtmxRequest, list_id: str) -> HttpResponse:
    """An entry's stat block under the list's settings or, with `beside`, several side by side."""
    evaluated = evaluate_revision(own_revision(request, list_id))
    if "beside" in request.GET:
        table = side_by_side(evaluated, request.GET.getlist("beside"))
        return _panel(request, "side_by_side", list_id, table=table, noun=evaluated.verdict.noun)
    evaluation = evaluated.evaluation
    entry = request.GET.get("entry", "")
    profile = evaluation.preview(entry)
    if "term" in request.GET:
        return term_page(request, dict(profile.terms).values())
    terms_at = f"{request.path}?{urlencode({'entry': entry})}&"
    return _panel(request, "preview", list_id, profile=profile, terms_at=terms_at)


@require_safe
def reusable(request: HtmxRequest, list_id: str) -> HttpResponse:
    """The viewer's saved designs or, at a place, what they have entered there before."""
    viewer, evaluated = viewer_of(request), evaluate_revision(own_revision(request, list_id))
    place = request.GET.get("place", "")
    return _panel(
        request,
        "reusable",
        list_id,
        place=place,
        designs=() if place else designs.saved(viewer, evaluated.roster.game),
        earlier=prices.used_before(viewer, evaluated, place) if place else (),
    )


@require_safe
def move_menu(request: HtmxRequest, list_id: str) -> HttpResponse:
    """Where a selection can be moved to."""
    revision, target = own_revision(request, list_id), request.GET.get("id", "")
    evaluated = evaluate_revision(revision)
    return _panel(
        request,
        "move",
        list_id,
        id=target,
        holder=place_of(evaluated.roster, target),
        places=list(destinations(evaluated, target)),
        subgroups=subgroups_for(evaluated, target),
        revision=revision.number,
    )


@require_POST
def forget_design(request: HttpRequest, list_id: str, design_id: int) -> HttpResponse:
    revision = own_revision(request, list_id)
    saved = designs.saved(viewer_of(request), revision.roster.game)
    design = get_object_or_404(saved, pk=design_id)
    design.delete()
    messages.success(request, f"Forgot the design {design.name}. Lists that use it are unchanged.")
    return redirect(revision.fleet_list)


def _panel(request: HtmxRequest, name: str, list_id: str, **context: object) -> HttpResponse:
    page = f"editor/{name}.html"
    return render_page_or_partial(request, page, f"{page}#panel", {"list_id": list_id, **context})
