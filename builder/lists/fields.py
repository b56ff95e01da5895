"""A list's settings and a selection's options, to and from the text that a form holds."""

import re
from collections.abc import Iterable, Mapping

from rules.engine.protocol import Field
from rules.engine.roster import Value

WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
VALUE_PREFIX = "value."


def as_text(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def parse(field: Field, text: str) -> Value:
    """What is wrong is kept as it was typed, so that the verdict can name it."""
    text = text.strip()
    if not text:
        return None
    if field.type == "bool":
        return {"true": True, "false": False}.get(text, text)
    if field.type == "int" and WHOLE_NUMBER.fullmatch(text):
        return int(text)
    if field.type == "dice":
        return text.lower()
    return {as_text(value): value for value, _ in field.choices}.get(text, text)


def typed(fields: Iterable[Field], form: Mapping[str, str]) -> dict[str, Value]:
    """The values that a form sent as `value.KEY`, for those of the fields that are not locked."""
    return {
        field.key: parse(field, form[VALUE_PREFIX + field.key])
        for field in fields
        if not field.locked and VALUE_PREFIX + field.key in form
    }
