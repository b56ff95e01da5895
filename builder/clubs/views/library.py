from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import viewer_of
from builder.clubs import notices
from builder.clubs.forms import CommentForm, SearchForm
from builder.clubs.models import Listing, Membership
from builder.clubs.services import library
from builder.clubs.views.access import member_of
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.core.offline import is_for_keeping
from builder.core.pagination import page_of
from builder.core.refusals import shown_in
from builder.games.services import newest
from builder.listpage.pages import ListPage, list_page_view
from builder.lists.access import own_list


def listing_of(request: HttpRequest, club_id: str, list_id: str) -> tuple[Membership, Listing]:
    member = member_of(request, club_id)
    return member, get_object_or_404(library.listings(member), fleet_list=list_id)


def comments_context(member: Membership, found: Listing, form: CommentForm) -> dict[str, Any]:
    return {"member": member, "listing": found, "comments": library.comments(found), "form": form}


@require_safe
def browse(request: HtmxRequest, club_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    form = SearchForm(request.GET, {r.game.key: r.game.name for r in newest(viewer_of(request))})
    page = page_of(request, library.listings(member, form.search()))
    context = {"member": member, "form": form, "page": page}
    return render_page_or_partial(
        request, "clubs/library.html", "clubs/library.html#results", context
    )


@list_page_view
def listing(request: HttpRequest, club_id: str, list_id: str) -> ListPage:
    member, found = listing_of(request, club_id, list_id)
    context = comments_context(member, found, CommentForm())
    if not is_for_keeping(request):
        notices.mark_read(member, found)
    caption = f"Shared by {found.fleet_list.owner} with {member.club}"
    evaluated, confirm = (
        library.evaluate_listing(found),
        partial(library.confirm_listing, member, found),
    )
    return ListPage(evaluated, caption, None, "clubs/listing.html", context, confirm=confirm)


@require_POST
def comment(request: HtmxRequest, club_id: str, list_id: str) -> HttpResponse:
    member, found = listing_of(request, club_id, list_id)
    form = CommentForm(request.POST)
    if form.is_valid():
        with shown_in(form):
            library.comment(member, found, form.cleaned_data["text"])
            if not request.htmx:
                return redirect(found.get_absolute_url() + "#comments")
            form = CommentForm()
    if request.htmx:
        # A form with errors is a 200 too, because htmx swaps in no other reply.
        return render(request, "clubs/listing.html#comments", comments_context(member, found, form))
    context = {"form": form, "title": "Your comment", "action": "Comment"}
    return render(request, "form.html", context, status=400)


@require_POST
def delete_comment(
    request: HtmxRequest, club_id: str, list_id: str, comment_id: int
) -> HttpResponse:
    member, found = listing_of(request, club_id, list_id)
    library.delete_comment(member, get_object_or_404(library.comments(found), pk=comment_id))
    if request.htmx:
        context = comments_context(member, found, CommentForm())
        return render(request, "clubs/listing.html#thread", context)
    return redirect(found.get_absolute_url() + "#comments")


@require_POST
def share(request: HttpRequest, club_id: str, list_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    library.share(member, own_list(request, list_id), with_notes="notes" in request.POST)
    messages.success(request, f"The list is in the library of {member.club}.")
    return redirect("share", list_id)


@require_POST
def withdraw(request: HttpRequest, club_id: str, list_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    found = get_object_or_404(member.club.listings, fleet_list=list_id).fleet_list
    library.withdraw(member, found)
    messages.success(request, f"The list is out of the library of {member.club}.")
    return redirect("share", list_id) if found.owner == member.user else redirect(member.club)
