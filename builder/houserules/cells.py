"""A record's field as one piece of text, for a form's box or a spreadsheet's cell."""

import csv
import io
import json
import re
from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from builder.core.spreadsheets import whole_number
from rules.engine.catalogue import Record, Stat, Text
from rules.engine.limits import Refused
from rules.engine.roster import Value
from rules.engine.text import listed

YES = {"yes", "y", "true", "1", "x"}
NO = {"no", "n", "false", "0", ""}
#: Ways to write that there is no number.
BLANK = ("", "-", "–", "—", "n/a")


def bare(annotation: Any) -> Any:
    """The plain type inside `Annotated[...]` or `... | None`. Any other union is a `Value`."""
    if get_origin(annotation) is Annotated:
        return bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        kinds = [kind for kind in get_args(annotation) if kind is not NoneType]
        return bare(kinds[0]) if len(kinds) == 1 else Value
    return annotation


def is_record(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, Record)


def in_lines(annotation: Any) -> bool:
    """Whether each item has a line of its own, with | between its parts."""
    kind = bare(annotation)
    if get_origin(kind) is not tuple:
        return get_origin(kind) is dict
    item = get_args(kind)[0]
    return item == Text or is_record(item) or get_origin(item) is tuple


def to_text(annotation: Any, value: Any) -> str:
    """The text for a field of this type. `value` is in the form that `model_dump` gives."""
    kind = bare(annotation)
    if kind == Value:
        plain = isinstance(value, str) and value and _value(value) == value
        return str(value) if plain else json.dumps(value)
    if value is None:
        return ""
    if in_lines(kind):
        parts = _parts(kind)
        items = value.items() if isinstance(value, dict) else value
        rows = (i.values() if isinstance(i, dict) else [i] if len(parts) == 1 else i for i in items)
        lines = (_join(map(to_text, parts.values(), row), " | ") for row in rows)
        return "\n".join(line.removesuffix(" | ") for line in lines)
    if get_origin(kind) is tuple:
        return _join((to_text(get_args(kind)[0], item) for item in value), ", ")
    if kind is bool:
        return "yes" if value else "no"
    return f"{value:.15g}" if kind is float else str(value)


def from_text(annotation: Any, text: str) -> Any:
    kind, text = bare(annotation), text.replace("\r\n", "\n").strip()
    if in_lines(kind):
        return _from_lines(kind, text)
    if get_origin(kind) is tuple:
        item = get_args(kind)[0]
        if bare(item) in (int, float):
            text = re.sub(r"[;\s]+", ",", text)
        delimiter = ";" if ";" in text and not set(text) & set(',"') else ","
        return [from_text(item, part) for row in _split(text, delimiter) for part in row if part]
    if kind is bool:
        if text.lower() not in YES | NO:
            raise Refused(f"“{text}” must be yes or no.")
        return text.lower() in YES
    if kind is int:
        return whole_number(text) if text else None
    if kind is float:
        if not re.fullmatch(r"(-?\d{0,9}\.?\d{1,15})?", text):
            raise Refused(f"“{text}” is not a number.")
        return float(text) if text else None
    return _value(text) if kind == Value else text


def stat_value(stat: Stat, text: str) -> int | str | None:
    """A stat as it was typed. None if it is blank."""
    if stat.type == "int":
        return None if text.strip().lower() in BLANK else whole_number(text)
    text = text.strip()
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,5}", text) else text or None


def _parts(kind: Any) -> dict[str, Any]:
    """The name and type of each |-separated part of a line."""
    item = get_args(kind)[0]
    if is_record(item):
        return {name: field.annotation for name, field in item.model_fields.items()}
    if get_origin(kind) is dict:
        return {"name": str, "value": Value}
    return {"text": str} if item == Text else {"name": str, "value": str}


def _from_lines(kind: Any, text: str) -> Any:
    parts, rows = _parts(kind), []
    for row in _split(text, "|"):
        if len(row) > len(parts):
            raise Refused(f"“{' | '.join(row)}” has too many parts: give {listed(parts)}.")
        row += [""] * (len(parts) - len(row))
        rows.append(list(map(from_text, parts.values(), row)))
    if get_origin(kind) is dict:
        return dict(rows)
    if is_record(get_args(kind)[0]):
        return [dict(zip(parts, row, strict=True)) for row in rows]
    return [row[0] for row in rows] if len(parts) == 1 else rows


def _value(text: str) -> Value:
    try:
        value = json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except (ValueError, RecursionError):
        return text
    return text if isinstance(value, list | dict) else value


def _join(parts: Iterable[str], joiner: str) -> str:
    special = re.compile(rf'^"|[\n{joiner.strip()}{";" if joiner == ", " else ""}]')
    return joiner.join('"' + p.replace('"', '""') + '"' if special.search(p) else p for p in parts)


def _split(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        return [cells for row in reader if any(cells := [cell.strip() for cell in row])]
    except csv.Error:
        raise Refused("This is too long.") from None
