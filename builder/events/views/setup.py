"""An organiser's forms for an event and its formats."""

from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.clubs.views.access import organiser_of
from builder.core.forms import last_values
from builder.core.refusals import flashed, shown_in
from builder.events.forms import BansForm, EventForm, QuotaFormSet
from builder.events.services import events
from builder.events.views.access import organiser_at
from builder.lists.fields import typed
from rules import store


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
    clock = event.deadline.astimezone(ZoneInfo(event.time_zone)).replace(tzinfo=None)
    form = EventForm(request.POST or None, None, {**vars(event), "deadline": clock})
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


@require_http_methods(["GET", "HEAD", "POST"])
def event_format(request: HttpRequest, event_id: str, format_id: int | None = None) -> HttpResponse:
    access, data = organiser_at(request, event_id), request.POST or None
    event = access.event
    found = None if format_id is None else get_object_or_404(event.formats, pk=format_id)
    name, values, extras = (found.name, found.settings, found.extras) if found else ("", {}, {})
    reference = store.evaluator(event.ruleset).reference
    facets = reference.facets
    bans = BansForm(data, facets=facets, dated=reference.dated, initial=extras)
    quotas = QuotaFormSet(data, initial=extras.get("quotas"), form_kwargs={"facets": facets})
    if data:
        evaluation = events.blank(event).evaluation
        fields, name = evaluation.fields(None), data.get("name", "")
        sent = typed(fields, last_values(data))
        free = {f.key for f in fields if f.personal} - set(data.getlist("lock"))
        for key, value in list(sent.items()):
            if value != values.get(key):
                sent |= evaluation.implied_by(key, value)
        values = {key: value for key, value in sent.items() if key not in free}
        if bans.is_valid() and quotas.is_valid():
            extras = {**bans.cleaned_data, "quotas": [q for form in quotas if (q := form.quota())]}
            with shown_in(bans):
                events.save_format(access, found, name=name, values=values, extras=extras)
                return redirect(event)
    context = {
        "event": event,
        "game": event.ruleset.game,
        "format": found,
        "name": name,
        "fields": events.blank(event, values).evaluation.fields(None),
        "locked": values,
        "bans": bans,
        "quotas": quotas,
        "limits": settings.LIMITS,
    }
    return render(request, "events/format.html", context)
