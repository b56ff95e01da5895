import base64
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings

from builder.collection.kinds import Kind
from builder.collection.spreadsheet import Question
from rules.engine.limits import Refused

LEAVE_OUT = "-"


def sent_counts(sent: Mapping[str, Any], kinds: Mapping[str, Kind]) -> dict[str, int]:
    """The fields named `count.KEY`. An emptied one is zero."""
    most, counts = settings.LIMITS.count, {}
    field = forms.IntegerField(min_value=0, max_value=most, required=False)
    for name, text in sent.items():
        if not name.startswith("count."):
            continue
        if (key := name.removeprefix("count.")) not in kinds:
            raise Refused("That miniature is no longer in the rules. Reload the page.")
        try:
            counts[key] = field.clean(text) or 0
        except forms.ValidationError:
            raise Refused(f"{kinds[key]} needs a whole number from 0 to {most:,}.") from None
    return counts


class UploadForm(forms.Form):
    """The preview carries the file in a hidden field, so nothing is stored until it is applied."""

    file = forms.FileField(
        label="CSV or XLSX file",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    mode = forms.ChoiceField(
        label="Its miniatures",
        choices=[("add", "Add to my collection"), ("replace", "Replace my collection")],
    )
    carried = forms.CharField(required=False, widget=forms.HiddenInput)

    def content(self) -> bytes:
        if file := self.cleaned_data["file"]:
            return bytes(file.read(settings.LIMITS.file_bytes + 1))
        try:
            data = base64.urlsafe_b64decode(self.cleaned_data["carried"])
        except ValueError:
            data = b""
        if not data:
            raise Refused("Choose a file.")
        return data


class AnswersForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, questions: Sequence[Question]) -> None:
        super().__init__(data)
        for question in questions:
            choices = [(kind.key, str(kind)) for kind in question.choices]
            prompt = [("", "Choose…")] if choices else []
            self.fields[f"row-{question.row}"] = forms.ChoiceField(
                label=question.message, choices=[*prompt, *choices, (LEAVE_OUT, "Leave it out")]
            )

    def answers(self) -> dict[int, str]:
        return {int(name.removeprefix("row-")): key for name, key in self.cleaned_data.items()}
