"""A list's revisions, for its owner."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import viewer_of
from builder.core.pagination import page_of
from builder.core.refusals import flashed
from builder.editor.forms import parse_edit
from builder.lists import edits, revisions
from builder.lists.access import own_list, own_revision


@require_safe
def history(request: HttpRequest, list_id: str) -> HttpResponse:
    fleet_list = own_list(request, list_id)
    page = page_of(request, fleet_list.revisions.defer("whole", "patch"), 50)
    return render(request, "editor/history.html", {"fleet_list": fleet_list, "page": page})


@require_POST
def restore(request: HttpRequest, list_id: str, number: int) -> HttpResponse:
    fleet_list = own_revision(request, list_id, number).fleet_list
    edit = parse_edit({**request.POST.dict(), "op": edits.Restore.op, "number": str(number)})
    with flashed(request):
        saved = revisions.apply_edit(viewer_of(request), list_id, edit)
        messages.success(request, saved.summary or "The list is already like that.")
        return redirect(fleet_list)
    return redirect("history", list_id)
