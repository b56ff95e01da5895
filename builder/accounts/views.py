from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.viewer import Viewer, digest
from builder.accounts.visitors import set_token, viewer_of
from builder.lists.models import FleetList
from builder.lists.services.shelf import hand_over


@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest, token: str) -> HttpResponse:
    """Opens a visitor's lists in another browser."""
    viewer, lost = viewer_of(request), Viewer(visitor=digest(token))
    found = FleetList.objects.filter(lost.owns()).count()
    if not found:
        raise Http404
    if request.method != "POST":
        own = 0 if viewer == lost else FleetList.objects.filter(viewer.owns()).count()
        return render(request, "accounts/recover.html", {"found": found, "own": own})
    if viewer.user:
        hand_over(lost, viewer)
    else:
        hand_over(viewer, lost)
        set_token(request, token)
    messages.success(request, "Your lists are here.")
    return redirect("lists")
