"""Parses what the editor sends into a typed edit, and writes an edit back as form fields."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, ClassVar

from django import forms

from builder.lists import edits
from builder.lists.fields import VALUE_PREFIX, WHOLE_NUMBER, as_text
from rules.engine.limits import Refused

SEEN_PREFIX = "seen."
LARGEST_NUMBER = 2**31 - 1


class EditForm(forms.Form):
    """The base of one form for each kind of edit. `form_for` adds the kind's own fields."""

    kind: ClassVar[type[edits.Edit]]

    def edit(self) -> edits.Edit:
        if not self.is_valid():
            raise Refused(" ".join(str(errors[0]) for errors in self.errors.values()))
        given = {key: value for key, value in self.cleaned_data.items() if value is not None}
        if "count" in self.data and "count" in self.fields:
            given.setdefault("count", 0)
        if issubclass(self.kind, edits.ValuesEdit):
            seen = _prefixed(self.data, SEEN_PREFIX)
            count = seen.get("count", "")
            given["values"] = _prefixed(self.data, VALUE_PREFIX)
            given["seen"] = edits.Seen(
                name=seen.get("name"),
                player=seen.get("player"),
                notes=seen.get("notes"),
                count=int(count) if WHOLE_NUMBER.fullmatch(count) else None,
                values=_prefixed(seen, VALUE_PREFIX),
            )
        return self.kind(**given)


def parse_edit(data: Mapping[str, str]) -> edits.Edit:
    """Raises Refused if the data is no edit."""
    if (kind := edits.KINDS.get(data.get("op", ""))) is None:
        raise Refused("That is not an edit that the editor knows.")
    return form_for(kind)(data).edit()


@cache
def form_for(kind: type[edits.Edit]) -> type[EditForm]:
    declared: dict[str, forms.Field] = {}
    for field in fields(kind):
        required = field.default is MISSING and field.default_factory is MISSING
        missing = {"required": f"That edit needs its “{field.name}”."}
        if field.type in (str, str | None):
            # Text is kept as it was typed. The write path checks its length and characters.
            declared[field.name] = forms.Field(required=required, error_messages=missing)
        elif field.type in (int, int | None):
            wrong = f"A {field.name} must be a whole number of 1 or more."
            declared[field.name] = forms.IntegerField(
                required=required,
                min_value=1,
                max_value=LARGEST_NUMBER,
                error_messages={**missing, "invalid": wrong, "min_value": wrong},
            )
    return type(f"{kind.__name__}Form", (EditForm,), {"kind": kind, **declared})


def form_data(edit: edits.Edit) -> dict[str, str]:
    """The fields that `parse_edit` reads back as this edit."""
    return {"op": edit.op, **_flat(edit)}


def _flat(record: Any) -> dict[str, str]:
    flat: dict[str, str] = {}
    for name, value in vars(record).items():
        if name == "values":
            flat |= {VALUE_PREFIX + key: as_text(one) for key, one in value.items()}
        elif name == "seen":
            flat |= {SEEN_PREFIX + key: one for key, one in _flat(value).items()}
        elif value is not None:
            flat[name] = as_text(value)
    return flat


def _prefixed(data: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): data[key] for key in data if key.startswith(prefix)}
