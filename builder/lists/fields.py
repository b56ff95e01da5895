"""Reads the text that a form sends for a list's settings or a selection's options."""

import re
from collections.abc import Iterable, Mapping

from rules.engine.protocol import Field
from rules.engine.roster import Value

WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


VALUE_PREFIX = "value."


def typed(fields: Iterable[Field], form: Mapping[str, str]) -> dict[str, Value]:
    """The form's values for these fields. What is wrong is kept as typed, for the verdict."""
    found: dict[str, Value] = {}
    for field in fields:
        if field.locked or (text := form.get(VALUE_PREFIX + field.key)) is None:
            continue
        text = text.strip()
        choices = {str(value): value for value, _ in field.choices}
        if not text:
            found[field.key] = None
        elif field.type == "bool":
            found[field.key] = {"true": True, "false": False}.get(text, text)
        elif field.type == "int" and WHOLE_NUMBER.fullmatch(text):
            found[field.key] = int(text)
        else:
            found[field.key] = text.lower() if field.type == "dice" else choices.get(text, text)
    return found
