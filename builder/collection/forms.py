import base64
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings

from builder.collection.edits import CountEdit
from builder.collection.kinds import Kind, by_entry
from builder.collection.spreadsheet import Question
from rules.engine.limits import Refused

LEAVE_OUT = "-"


def parse_edit(sent: Mapping[str, str], kinds: Mapping[str, Kind]) -> CountEdit:
    """From the fields `count.KEY`, `seen.KEY` and `step.KEY`. An emptied count is zero."""
    most = settings.LIMITS.count
    # An edit that has waited in a browser since an earlier release may name any of the entries.
    kind_of = by_entry(kinds)

    def numbers(prefix: str, least: int) -> dict[str, int]:
        field, found = forms.IntegerField(min_value=least, max_value=most, required=False), {}
        for name in (name for name in sent if name.startswith(prefix)):
            if (key := name.removeprefix(prefix)) not in kind_of:
                raise Refused("That miniature is no longer in the rules. Reload the page.")
            try:
                found[key] = field.clean(sent[name]) or 0
            except forms.ValidationError:
                raise Refused(f"{kind_of[key]} needs a whole number from 0 to {most:,}.") from None
        return found

    typed = CountEdit(numbers("count.", 0), numbers("seen.", 0), numbers("step.", -most))
    return typed.by_miniature(kinds)


def form_data(edit: CountEdit) -> dict[str, str]:
    """The fields that `parse_edit` reads back as this edit's counts."""
    counts = {f"count.{key}": str(count) for key, count in edit.counts.items()}
    return counts | {f"seen.{key}": str(edit.seen[key]) for key in edit.counts}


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
