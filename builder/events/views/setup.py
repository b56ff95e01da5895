"""An organiser's forms for an event."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.clubs.views.access import organiser_of
from builder.core.refusals import flashed, shown_in
from builder.events.forms.event import EventForm, initial_of
from builder.events.services import events
from builder.events.views.access import organiser_at


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, club_id: str) -> HttpResponse:
    member = organiser_of(request, club_id)
    rulesets = events.rulesets_for(member.club)
    form = EventForm(request.POST or None, rulesets, {"time_zone": settings.TIME_ZONE})
    if form.is_valid():
        with shown_in(form):
            return redirect("new-format", events.create(member, **form.cleaned_data).pk)
    context = {
        "form": form,
        "title": "New event",
        "action": "Create the event",
        "back": member.club,
    }
    return render(request, "form.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    event = access.event
    form = EventForm(request.POST or None, None, initial_of(event))
    if form.is_valid():
        with shown_in(form):
            return redirect(events.update(access, **form.cleaned_data))
    context = {"form": form, "title": "Change the event", "action": "Save", "back": event}
    return render(request, "form.html", context)


@require_POST
def delete(request: HttpRequest, event_id: str, format_id: int | None = None) -> HttpResponse:
    access = organiser_at(request, event_id)
    doomed = (
        access.event if format_id is None else get_object_or_404(access.event.formats, pk=format_id)
    )
    with flashed(request, f"{doomed} is deleted."):
        events.delete(access, doomed)
        if format_id is None:
            return redirect("events", access.event.club_id)
    return redirect("event", event_id)
