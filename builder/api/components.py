"""OpenAPI components for the JSON that no serializer makes: list files, verdicts and errors."""

from typing import Any

from rules.engine import listfile
from rules.engine.verdict import SEVERITIES

Schema = dict[str, Any]
TEXT, NUMBER = {"type": "string"}, {"type": "number"}
WHOLE = {"type": "integer", "minimum": 1}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _object(required: Schema, *, closed: bool = False, **optional: Schema) -> Schema:
    return {
        "type": "object",
        "properties": required | optional,
        "required": list(required),
        "additionalProperties": not closed,
    }


LIST_FILE_BODY = {"application/json": ref("ListFile")}
COMPONENTS = {
    "Error": _object({"error": TEXT}, closed=True),
    "Conflict": _object({"error": TEXT, "clashes": _array(ref("Clash"))}, closed=True),
    "Clash": {
        **_object({"label": TEXT, "theirs": TEXT, "yours": TEXT}, closed=True),
        "description": "A value as it is now (`theirs`) and as you sent it (`yours`), as text.",
    },
    "Values": {
        "type": "object",
        "description": "Settings or options, by key.",
        "additionalProperties": {"type": ["string", "number", "boolean", "null"]},
    },
    "Selection": _object(
        {"entry": {**TEXT, "minLength": 1}},
        closed=True,
        id={**TEXT, "pattern": f"^{listfile.SELECTION_ID.pattern}$"},
        count=WHOLE,
        name=TEXT,
        notes=TEXT,
        options=ref("Values"),
        selections=_array(ref("Selection")),
    ),
    "ListFile": _object(
        {"game": {**TEXT, "minLength": 1}, "selections": _array(ref("Selection"))},
        closed=True,
        format={**TEXT, "enum": [listfile.FORMAT]},
        version={"type": "integer", "enum": [listfile.VERSION]},
        name=TEXT,
        notes=TEXT,
        ruleset=_object({"id": TEXT}, closed=True, version=WHOLE, digest=TEXT),
        settings=ref("Values"),
        snapshot={"type": "object", "description": "What a roster without its data holds."},
        verdict={"type": "object", "description": "In an export. Ignored when it is sent."},
    ),
    "Problem": _object(
        {
            "code": TEXT,
            "severity": {**TEXT, "enum": list(SEVERITIES)},
            "message": TEXT,
            "remedy": TEXT,
            "selections": _array(TEXT),
            "setting": TEXT,
            "rule": TEXT,
            "source": TEXT,
        }
    ),
    "Verdict": _object(
        {
            "legal": {"type": "boolean"},
            "spent": NUMBER,
            "limit": {"type": ["number", "null"]},
            "facts": {"type": "object"},
            "problems": _array(ref("Problem")),
            "terms": _array(TEXT),
            "player_priced": NUMBER,
        },
        unchecked={"type": "boolean", "description": "True for a saved roster without its data."},
    ),
}
