from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from rules.engine.protocol import Field
from rules.engine.roster import Value

Facets = Mapping[str, Mapping[str, str]]
FREE = "Each player's choice"


def lockable(field: Field, locked: Mapping[str, Value]) -> Field:
    """A player's own setting as an organiser sees it: empty, unless the format locks it."""
    field = replace(field, value=locked.get(field.key), required=False, price="")
    if field.type not in ("bool", "choice"):
        return replace(field, help="If empty, it is each player's choice.")
    own = [(True, "Yes"), (False, "No")] if field.type == "bool" else field.choices
    choices = ((None, FREE), *(choice for choice in own if choice[0] is not None))
    return replace(field, type="choice", choices=choices)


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

    def clean(self) -> None:
        least, most = self.cleaned_data.get("minimum"), self.cleaned_data.get("maximum")
        if least is not None and most is not None and least > most:
            raise forms.ValidationError(f"No list can have at least {least} and at most {most}.")

    def quota(self) -> dict[str, Any] | None:
        given = {key: value for key, value in self.cleaned_data.items() if value is not None}
        return given if given.get("minimum") or "maximum" in given else None


QuotaFormSet = forms.formset_factory(QuotaForm, extra=3, max_num=20, absolute_max=20)
