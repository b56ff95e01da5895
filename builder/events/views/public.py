"""An event's public page and calendar file, and signing up."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import viewer_of
from builder.core.addresses import public_url
from builder.core.downloads import attachment
from builder.core.refusals import flashed
from builder.core.sign_in import SignInNeeded
from builder.events import registry
from builder.events.models import Submission
from builder.events.services import reports, sign_up
from builder.events.services.access import event_access, public_event, public_submissions
from builder.events.services.calendar import calendar_file
from builder.events.viewmodel import sign_up_context
from builder.events.views.access import access_to


@require_safe
def page(request: HttpRequest, event_id: str) -> HttpResponse:
    event, user = public_event(event_id), viewer_of(request).user
    if event is None:
        return redirect(access_to(request, event_id).event)
    context = sign_up_context(event, event_access(user, event_id))
    context["formats"] = [(one, reports.terms(one)) for one in event.formats.all()]
    context["address"] = public_url(request, request.path)
    if event.public_players:
        lists: dict[int, list[Submission]] = {}
        for one in public_submissions(event).select_related("format__event").order_by("format"):
            lists.setdefault(one.player_id, []).append(one)
        players = event.players.taking_part().select_related("user")
        context["players"] = [(player, lists.get(player.pk)) for player in players]
        context["additions"] = [add(event) for add in registry.public_page]
    return render(request, "events/public.html", context)


@require_safe
def calendar(request: HttpRequest, event_id: str) -> HttpResponse:
    event = public_event(event_id) or access_to(request, event_id).event
    address = public_url(
        request, reverse("public-event" if event.public else "event", args=[event.pk])
    )
    return attachment(
        calendar_file(event, address), event.name, "ics", "text/calendar; charset=utf-8"
    )


@require_POST
def enter(request: HttpRequest, event_id: str) -> HttpResponse:
    if (user := viewer_of(request).user) is None:
        raise SignInNeeded(reverse("public-event", args=[event_id]))
    event = public_event(event_id) or access_to(request, event_id).event
    with flashed(request):
        player = sign_up.sign_up(user, event, request.POST.get("team"))
        if player.takes_part:
            messages.success(request, f"You are playing in {player.event}.")
        else:
            messages.warning(request, f"{player.event} is full, so you are on its waiting list.")
    return redirect("event", event_id)


@require_POST
def withdraw(request: HttpRequest, event_id: str) -> HttpResponse:
    access = access_to(request, event_id)
    with flashed(request, f"You have withdrawn from {access.event}."):
        sign_up.withdraw(access)
    return redirect(access.event)
