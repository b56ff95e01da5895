"""The home page, and the page of your clubs and events."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.accounts.visitors import viewer_of
from builder.clubs.services import members
from builder.core.offline import is_for_keeping
from builder.core.pagination import page_of
from builder.events.services.access import visible_events
from builder.games.emblems import emblem_for
from builder.games.services import newest
from builder.lists import queries
from builder.notices import agenda

RECENT = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    games = [(ruleset, emblem_for(ruleset.game.key)) for ruleset in newest(viewer)]
    coming = agenda.items(viewer.user) if viewer.user and not is_for_keeping(request) else ()
    context = {
        "games": games,
        "recent": queries.free_standing(viewer)[:RECENT],
        "next": next((item for item in coming if item.urgency < agenda.Urgency.LATER), None),
    }
    return render(request, "home/index.html", context)


@require_safe
def clubs(request: HttpRequest) -> HttpResponse:
    user = viewer_of(request).user
    context = {
        "memberships": members.memberships(user),
        "page": page_of(request, visible_events(user)),
    }
    return render(request, "home/clubs.html", context)
