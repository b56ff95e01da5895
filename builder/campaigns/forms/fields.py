"""What a campaign's forms share."""

import secrets
from typing import Any

from django import forms
from django.http import HttpRequest

from builder.accounts.viewer import digest
from builder.lists.fields import as_text
from rules.engine.calculators import Field
from rules.engine.campaign.orders import MOST_TEXT


class KeyedForm(forms.Form):
    """Carries a key that is new each time that the form is opened. See `request_key`."""

    key = forms.CharField(
        widget=forms.HiddenInput, required=False, initial=lambda: secrets.token_hex(8)
    )


def request_key(request: HttpRequest) -> str:
    """The same for a second press or a retry. A form that is changed and sent again is new."""
    sent = [
        pair for pair in request.POST.lists() if pair[0] not in ("csrfmiddlewaretoken", "price")
    ]
    return digest(repr((request.user.pk, request.get_full_path(), sorted(sent))))


def form_field(field: Field) -> forms.Field:
    shared: dict[str, Any] = {"label": field.label, "initial": field.value, "help_text": field.help}
    if field.type == "bool":
        return forms.BooleanField(required=False, **shared)
    if field.type == "int":
        return whole_number(
            field.minimum, field.maximum, required=field.value is not None, **shared
        )
    if field.type == "choice":
        values = {as_text(value): value for value, _ in field.choices}
        return forms.TypedChoiceField(
            choices=[(as_text(value), label) for value, label in field.choices],
            coerce=values.__getitem__,
            empty_value=None,
            required=field.required or field.value is not None,
            **shared,
        )
    return forms.CharField(max_length=MOST_TEXT, required=field.required, **shared)


def whole_number(least: int | None, most: int | None, **options: Any) -> forms.IntegerField:
    """A phone's number pad has no minus sign, so it is only for those that need none."""
    attrs = {"inputmode": "numeric"} if least is not None and least >= 0 else {}
    return forms.IntegerField(
        min_value=least, max_value=most, widget=forms.NumberInput(attrs), **options
    )


class InputsForm(KeyedForm):
    """Asks for the inputs that the rules declare."""

    def __init__(self, data: Any, inputs: tuple[Field, ...]) -> None:
        super().__init__(data)
        self.inputs = inputs
        self.fields |= {one.key: form_field(one) for one in inputs}

    @property
    def values(self) -> dict[str, object]:
        return {one.key: self.cleaned_data[one.key] for one in self.inputs}
