"""What a version of house rules changes, for anyone who may see it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.accounts.visitors import viewer_of
from builder.games.services import usable
from builder.games.views import reference_context
from builder.houserules.services import announcements, versions


@require_safe
def changes(request: HttpRequest, key: str, version: int) -> HttpResponse:
    context, viewer = reference_context(request, key, version), viewer_of(request)
    ruleset = context["ruleset"]
    if not ruleset.has_rows:
        raise Http404
    for name, other in (
        ("previous", versions.previous(ruleset)),
        ("base", versions.base_of(ruleset)),
    ):
        # A guest or a former member may see this version and not the club's others.
        if other and usable(viewer).filter(pk=other.pk).exists():
            context |= {name: other, f"since_{name}": versions.between(other, ruleset)}
    if viewer.user:
        announcements.mark_read(viewer.user, ruleset)
    return render(request, "houserules/changes.html", context)
