from typing import Any

from django import forms

from builder.events.models import Format
from builder.lists.models import FleetList


class UserForm(forms.Form):
    name = forms.CharField(
        label="Username",
        max_length=200,
        help_text="Someone from outside the club comes as a guest, to this event only.",
    )
    account = forms.CharField(widget=forms.HiddenInput, required=False, initial="on")


class NamesForm(forms.Form):
    name = forms.CharField(
        label="Names",
        widget=forms.Textarea({"rows": 5, "placeholder": "Name, club"}),
        help_text="One player on each line. A club or team may follow a comma or a tab.",
    )


class PlayerForm(forms.Form):
    name = forms.CharField(max_length=200)
    team = forms.CharField(
        label="Club or team",
        max_length=200,
        required=False,
        help_text="Clubmates are kept apart in round one.",
    )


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
