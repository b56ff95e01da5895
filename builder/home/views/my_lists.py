"""“My lists” and the bin."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import token_of, viewer_of
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.core.pagination import page_of
from builder.lists import copies, deletion, queries
from builder.lists.access import own_list
from builder.lists.evaluation import evaluate_list


@require_safe
def my_lists(request: HtmxRequest) -> HttpResponse:
    viewer = viewer_of(request)
    found = queries.kept(viewer).filter(queries.has_words(request.GET.get("q", "")))
    context = {"page": page_of(request, found), "recovery": viewer.visitor and token_of(request)}
    return render_page_or_partial(
        request, "home/my_lists.html", "home/my_lists.html#results", context
    )


@require_safe
def the_bin(request: HttpRequest) -> HttpResponse:
    page = page_of(request, queries.binned(viewer_of(request)))
    return render(request, "home/bin.html", {"page": page})


@require_POST
def duplicate(request: HttpRequest, list_id: str) -> HttpResponse:
    return redirect(copies.duplicate(viewer_of(request), evaluate_list(own_list(request, list_id))))


@require_POST
def delete(request: HttpRequest, list_id: str) -> HttpResponse:
    fleet_list = own_list(request, list_id)
    deletion.set_binned(fleet_list, binned=True)
    messages.success(request, f"{fleet_list} is in the bin, where you can get it back.")
    return redirect("lists")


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
