from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import QuerySet

from builder.events.models import Event, PublicPage
from builder.events.services.events import TIME_ZONES
from rules.models import RuleSet

TIMES = "starts_at", "ends_at", "deadline"


class LocalTimeField(forms.DateTimeField):
    """Gives a naive datetime. EventForm.clean adds the time zone that was chosen beside it."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        time = super().to_python(value)
        return time.replace(tzinfo=None) if time else None


class EventForm(forms.Form):
    name = forms.CharField(label="Event name", max_length=200)
    ruleset = forms.ModelChoiceField(RuleSet.objects.none(), label="Game and rule set")
    starts_at = LocalTimeField(label="Starts", required=False)
    ends_at = LocalTimeField(label="Ends", required=False)
    deadline = LocalTimeField(
        label="Deadline for lists", required=False, help_text="If empty, they are due at the start."
    )
    time_zone = forms.ChoiceField(
        choices={zone: zone for zone in TIME_ZONES}, widget=forms.Select({"data-zone": ""})
    )
    place = forms.CharField(label="Venue", max_length=200, required=False)
    details = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="If the event has a public page, anyone can read this.",
    )
    cap = forms.IntegerField(
        label="Number of places",
        required=False,
        min_value=1,
        help_text="Any more players join a waiting list. If empty, there is no limit.",
    )
    public_page = forms.ChoiceField(
        choices=PublicPage.choices,
        required=False,
        help_text="Anyone with its link can read it, and sign up as a guest of this event.",
    )
    sign_up_closed = forms.BooleanField(
        label="Close sign-up: only organisers enter players", required=False
    )

    def __init__(
        self, data: Any, rulesets: QuerySet[RuleSet] | None, initial: dict[str, Any]
    ) -> None:
        """Pass `rulesets=None` to edit an existing event, whose rule set cannot change."""
        super().__init__(data, initial=initial)
        if rulesets is None:
            del self.fields["ruleset"]
        else:
            self.fields["ruleset"].queryset = rulesets  # type: ignore[attr-defined]
        if data or rulesets is None:
            self.fields["time_zone"].widget.attrs.clear()

    def clean(self) -> None:
        given, zone = self.cleaned_data, self.cleaned_data.get("time_zone")
        given["sign_up_open"] = not given.pop("sign_up_closed")
        given["public_page"] = given.get("public_page") or PublicPage.NONE
        for name in TIMES:
            if zone and given.get(name):
                given[name] = time = given[name].replace(tzinfo=ZoneInfo(zone))
                if time.utcoffset() != time.replace(fold=1).utcoffset():
                    self.add_error(name, f"The clocks change then in {zone}. Choose another time.")


def initial_of(event: Event) -> dict[str, Any]:
    """A deadline that is the start is left empty, so that it moves with the start."""
    zone = ZoneInfo(event.time_zone)
    initial = {**vars(event), "public_page": event.public_page}
    initial["sign_up_closed"] = not event.sign_up_open
    if event.deadline == event.starts_at:
        initial["deadline"] = None
    times = {name: initial[name] for name in TIMES if initial[name]}
    return initial | {name: t.astimezone(zone).replace(tzinfo=None) for name, t in times.items()}
