"""A list's revisions, for its owner."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import viewer_of
from builder.config.paging import page_of
from builder.lists.services import sharing, writing
from builder.lists.services.opening import open_revision
from builder.lists.views.access import own_list, own_revision
from builder.lists.views.reading import Reading, reading_view


@require_safe
def history(request: HttpRequest, list_id: str) -> HttpResponse:
    fleet_list = own_list(request, list_id)
    page = page_of(request, fleet_list.revisions.defer("document"), 50)
    return render(request, "lists/history.html", {"fleet_list": fleet_list, "page": page})


@reading_view
def sheet(request: HttpRequest, list_id: str, number: int | None = None) -> Reading:
    revision = own_revision(request, list_id, number)
    return Reading(
        open_revision(revision),
        f"Revision {revision.number}" + ("" if number is None else f": {revision.summary}"),
        sharing.covering(revision),
        "lists/sheet.html",
        {"fleet_list": revision.fleet_list},
    )


@require_POST
def restore(request: HttpRequest, list_id: str, number: int) -> HttpResponse:
    saved = writing.restore(viewer_of(request), own_revision(request, list_id, number))
    messages.success(request, saved.summary or "The list is already like that.")
    return redirect(saved.fleet_list)
