"""The editor page, and the one address that all its edits go to."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import owner_of, viewer_of
from builder.collection.services import counts
from builder.core.forms import sent_form, tap_key
from builder.editor.forms import parse_edit
from builder.editor.workspace import opened_ids, workspace
from builder.games.services import newer
from builder.lists import designs, revisions
from builder.lists.access import own_revision
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import FleetList
from builder.lists.revisions import Saved
from rules.engine.limits import Refused


@require_safe
def editor(request: HttpRequest, list_id: str) -> HttpResponse:
    revision = own_revision(request, list_id)
    owner_of(request)
    unfolded = opened_ids(request.GET)
    context = workspace(
        revision.fleet_list,
        evaluate_revision(revision),
        unfolded,
        counts(viewer_of(request), revision.roster.game),
    )
    partial = "HX-Request" in request.headers
    if revision.ruleset and not (partial or revision.format):
        context["newer"] = newer(viewer_of(request), revision.ruleset)
    response = render(request, "editor/workspace.html" if partial else "editor/page.html", context)
    # Going back in the browser must never show the list as it used to be.
    response["Cache-Control"] = "no-store"
    return response


@require_POST
def edit(request: HttpRequest, list_id: str) -> HttpResponse:
    form = sent_form(request)
    viewer, unfolded, refused = viewer_of(request), opened_ids(form), False
    try:
        saved = revisions.apply_edit(viewer, list_id, parse_edit(form), tap_key(form))
    except FleetList.DoesNotExist:
        raise Http404 from None
    except Refused as error:
        revision = own_revision(request, list_id)
        saved = Saved(revision.fleet_list, evaluate_revision(revision), str(error))
        refused = True
    if saved.to_design:
        unfolded.add(saved.to_design)
    if "HX-Request" not in request.headers:
        if saved.summary:
            (messages.error if refused else messages.success)(request, saved.summary)
        query = "?" + urlencode({"open": ",".join(sorted(unfolded))}) if unfolded else ""
        return redirect(saved.fleet_list.get_absolute_url() + query)
    context = workspace(
        saved.fleet_list, saved.evaluated, unfolded, counts(viewer, saved.evaluated.roster.game)
    )
    context |= {"notice": saved.summary, "refused": refused}
    return render(request, "editor/workspace.html", context, status=422 if refused else 200)


@require_safe
def preview(request: HttpRequest, list_id: str) -> HttpResponse:
    """An entry's stat block under the list's settings."""
    evaluation = evaluate_revision(own_revision(request, list_id)).evaluation
    profile = evaluation.preview(request.GET.get("entry", ""))
    template = "parts/profile.html" if "HX-Request" in request.headers else "editor/preview.html"
    return render(request, template, {"profile": profile, "list_id": list_id})


@require_safe
def reusable(request: HttpRequest, list_id: str) -> HttpResponse:
    """The viewer's saved designs or, at a place, what they have entered there before."""
    viewer, evaluated = viewer_of(request), evaluate_revision(own_revision(request, list_id))
    place = request.GET.get("place", "")
    context = {
        "list_id": list_id,
        "place": place,
        "designs": () if place else designs.saved(viewer, evaluated.roster.game),
        "earlier": designs.used_before(viewer, evaluated, place).items() if place else (),
    }
    partial = "#items" if "HX-Request" in request.headers else ""
    return render(request, "editor/reusable.html" + partial, context)


@require_POST
def forget_design(request: HttpRequest, list_id: str, design_id: int) -> HttpResponse:
    revision = own_revision(request, list_id)
    design = get_object_or_404(
        designs.saved(viewer_of(request), revision.roster.game), pk=design_id
    )
    design.delete()
    messages.success(request, f"Forgot the design {design.name}. Lists that use it are unchanged.")
    return redirect(revision.fleet_list)
