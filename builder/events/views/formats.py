"""An organiser's form for a format."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from builder.core.forms import last_values
from builder.core.refusals import shown_in
from builder.events.forms.format import BansForm, QuotaFormSet, lockable
from builder.events.services import events
from builder.events.views.access import organiser_at
from builder.lists.fields import typed
from rules import store
from rules.engine.protocol import Evaluation
from rules.engine.roster import Value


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
    clashes: list[tuple[str, Value, Value]] = []
    if data:
        evaluation = events.blank(event).evaluation
        fields, name = evaluation.fields(None), data.get("name", "")
        sent = typed(fields, last_values(data))
        presets = _overridden(evaluation, sent, values)
        if data.get("presets") == "scenario":
            sent |= presets
        elif data.get("presets") != "mine":
            clashes = [(f.label, sent[f.key], presets[f.key]) for f in fields if f.key in presets]
        free = {f.key for f in fields if f.personal and sent.get(f.key) is None}
        values = {key: value for key, value in sent.items() if key not in free}
        if bans.is_valid() and quotas.is_valid() and not clashes:
            extras = {**bans.cleaned_data, "quotas": [q for form in quotas if (q := form.quota())]}
            with shown_in(bans):
                events.save_format(access, found, name=name, values=values, extras=extras)
                return redirect(event)
    shown = events.blank(event, values).evaluation.fields(None)
    context = {
        "event": event,
        "game": event.ruleset.game,
        "format": found,
        "name": name,
        "fields": [field for field in shown if not field.personal],
        "personal": [lockable(field, values) for field in shown if field.personal],
        "clashes": clashes,
        "bans": bans,
        "quotas": quotas,
        "limits": settings.LIMITS,
    }
    return render(request, "events/format.html", context)


def _overridden(
    evaluation: Evaluation, sent: Mapping[str, Value], before: Mapping[str, Value]
) -> dict[str, Value]:
    """What a newly chosen scenario sets, where the form says something else."""
    return {
        other: preset
        for key, value in sent.items()
        if value != before.get(key)
        for other, preset in evaluation.implied_by(key, value).items()
        if sent.get(other) not in (None, preset)
    }
