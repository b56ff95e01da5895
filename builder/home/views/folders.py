"""Making, renaming and deleting the folders of My lists."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from builder.accounts.visitors import owner_of, viewer_of
from builder.core.refusals import flashed
from builder.lists import folders


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    with flashed(request):
        folder = folders.named(owner_of(request), request.POST.get("name", ""))
        messages.success(request, f"{folder} is ready. Tick lists, and move them into it.")
    return redirect("lists")


@require_POST
def rename(request: HttpRequest, folder_id: str) -> HttpResponse:
    folder = get_object_or_404(folders.owned(viewer_of(request)), pk=folder_id)
    with flashed(request):
        folders.rename(folder, request.POST.get("name", ""))
    return redirect(folder)


@require_POST
def delete(request: HttpRequest, folder_id: str) -> HttpResponse:
    folder = get_object_or_404(folders.owned(viewer_of(request)), pk=folder_id)
    folder.delete()
    messages.success(request, f"The folder {folder} is deleted. Its lists are still here.")
    return redirect("lists")
