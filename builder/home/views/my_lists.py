"""“My lists” and the bin."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import token_of, viewer_of
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.core.pagination import page_of
from builder.home.views import ticked
from builder.lists import copies, deletion, folders, queries
from builder.lists.access import own_list
from builder.lists.evaluation import evaluate_list


@require_safe
def my_lists(request: HtmxRequest) -> HttpResponse:
    viewer = viewer_of(request)
    query, asked = request.GET.get("q", "").strip(), request.GET.get("folder", "")
    every_folder = {folder.pk: folder for folder in folders.owned(viewer)}
    # A folder that has been deleted since shows all lists.
    place = asked if asked == ticked.NO_FOLDER or asked in every_folder else ""
    found = queries.kept(viewer).select_related("folder").filter(queries.has_words(query))
    shown = "" if query else place
    if shown:
        found = found.filter(folder=every_folder.get(shown))
    context = {
        "page": page_of(request, found),
        "binned": ticked.just_binned(request),
        "query": query,
        "folders": every_folder.values(),
        "place": place,
        "shown": shown,
        "folder": every_folder.get(shown),
        "longest_name": folders.LONGEST_NAME,
        "recovery": viewer.visitor and token_of(request),
    }
    return render_page_or_partial(
        request, "home/my_lists.html", "home/my_lists.html#results", context
    )


@require_safe
def the_bin(request: HttpRequest) -> HttpResponse:
    page = page_of(request, queries.binned(viewer_of(request)).order_by("-binned_at", "pk"))
    return render(request, "home/bin.html", {"page": page})


@require_POST
def duplicate(request: HttpRequest, list_id: str) -> HttpResponse:
    return redirect(copies.duplicate(viewer_of(request), evaluate_list(own_list(request, list_id))))


@require_POST
def delete(request: HttpRequest, list_id: str) -> HttpResponse:
    return ticked.bin_with_undo(request, [own_list(request, list_id)])


@require_POST
def undelete(request: HttpRequest, list_id: str) -> HttpResponse:
    fleet_list = own_list(request, list_id)
    deletion.set_binned(fleet_list, binned=False)
    return redirect(fleet_list)


@require_POST
def destroy(request: HttpRequest, list_id: str) -> HttpResponse:
    fleet_list = get_object_or_404(queries.binned(viewer_of(request)), pk=list_id)
    deletion.destroy(fleet_list)
    messages.success(request, f"{fleet_list} is deleted for good.")
    return redirect("bin")
