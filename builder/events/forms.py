from collections.abc import Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import QuerySet

from builder.events.models import Format
from builder.events.services.events import TIME_ZONES
from builder.lists.models import FleetList
from rules.models import RuleSet

Facets = Mapping[str, Mapping[str, str]]


class LocalTimeField(forms.DateTimeField):
    """Gives a naive datetime. EventForm.clean adds the time zone that was chosen beside it."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        time = super().to_python(value)
        return time.replace(tzinfo=None) if time else None


class EventForm(forms.Form):
    name = forms.CharField(label="Event name", max_length=200)
    ruleset = forms.ModelChoiceField(RuleSet.objects.none(), label="Game and rule set")
    deadline = LocalTimeField(label="Deadline for lists")
    time_zone = forms.ChoiceField(
        choices={zone: zone for zone in TIME_ZONES}, widget=forms.Select({"data-zone": ""})
    )
    details = forms.CharField(required=False, widget=forms.Textarea({"rows": 4}))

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
        time, zone = self.cleaned_data.get("deadline"), self.cleaned_data.get("time_zone")
        if time and zone:
            self.cleaned_data["deadline"] = time = time.replace(tzinfo=ZoneInfo(zone))
            if time.utcoffset() != time.replace(fold=1).utcoffset():
                self.add_error(
                    "deadline", f"The clocks change then in {zone}. Choose another time."
                )


class FacetForm(forms.Form):
    """Takes its checkbox choices from a rule set's facets: its factions, entries, kinds and levels.

    FACETS maps each field to its facet. A field with no choices is dropped.
    """

    FACETS: Mapping[str, str] = {}

    def __init__(self, *args: Any, facets: Facets, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, part in self.FACETS.items():
            if facets[part]:
                self.fields[name].choices = facets[part].items()  # type: ignore[attr-defined]
            else:
                del self.fields[name]


def ticks(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple
    )


class BansForm(FacetForm):
    FACETS = {"banned_factions": "factions", "banned_entries": "entries"}
    entered_service_by = forms.IntegerField(
        label="In service by",
        required=False,
        min_value=0,
        max_value=9999,
        help_text="A year. Nothing newer is allowed.",
    )
    banned_factions = ticks("Banned fleets")
    banned_entries = ticks("Banned units")

    def __init__(self, *args: Any, dated: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not dated and self.initial.get("entered_service_by") is None:
            del self.fields["entered_service_by"]


class QuotaForm(FacetForm):
    FACETS = {"kinds": "kinds", "levels": "levels"}
    minimum = forms.IntegerField(label="At least", required=False, min_value=0, max_value=9999)
    maximum = forms.IntegerField(label="At most", required=False, min_value=0, max_value=9999)
    kinds = ticks("Of these kinds (none ticked means any)")
    levels = ticks("Of these levels (none ticked means any)")

    def quota(self) -> dict[str, Any] | None:
        given = {key: value for key, value in self.cleaned_data.items() if value is not None}
        return given if given.get("minimum") or "maximum" in given else None


QuotaFormSet = forms.formset_factory(QuotaForm, extra=3, max_num=20, absolute_max=20)


class PlayerForm(forms.Form):
    """Holds what was typed on the event's page, when the player could not be added."""

    name = forms.CharField(label="Username, or a name")
    account = forms.BooleanField(label="This is a username", required=False)


class EnterForm(forms.Form):
    """A list that an organiser enters for someone else."""

    format = forms.ModelChoiceField(Format.objects.none(), empty_label=None)
    fleet_list = forms.ModelChoiceField(
        FleetList.objects.none(),
        required=False,
        label="One of my lists",
        help_text="Build it as your own first, then choose it here.",
    )
    file = forms.FileField(required=False, label="Or a list file")

    def __init__(self, *args: Any, formats: Any, lists: Any) -> None:
        super().__init__(*args)
        self.fields["format"].queryset = formats  # type: ignore[attr-defined]
        self.fields["fleet_list"].queryset = lists  # type: ignore[attr-defined]

    def clean(self) -> None:
        if bool(self.cleaned_data.get("fleet_list")) == bool(self.cleaned_data.get("file")):
            raise forms.ValidationError("Choose either one of your lists or a file.")
