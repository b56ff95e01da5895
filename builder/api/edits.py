"""A request's body as an edit."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any

from builder.lists import edits
from rules.engine.limits import Refused


def parse(body: Mapping[str, Any]) -> edits.Edit:
    kind = edits.KINDS[body["op"]]
    if kind in (edits.Undo, edits.Redo):
        return kind()
    known = {field.name: field for field in fields(kind)}
    for key in sorted(body.keys() - known.keys() - {"op"}):
        raise Refused(f"The operation “{kind.op}” takes no “{key}”.")
    needed = {k: "" for k, f in known.items() if f.default is MISSING is f.default_factory}
    return kind(**needed | {key: value for key, value in body.items() if key != "op"})
