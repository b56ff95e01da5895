"""What Swagger UI puts in a request when someone presses "Try it out"."""

from datetime import UTC, datetime


def resolved(schema, document):
    while "$ref" in schema:
        target = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        schema = {**target, **{key: value for key, value in schema.items() if key != "$ref"}}
    return schema


def bodies(operation, document):
    """Each example of the body, or else the one that the page makes up. [None] if it has none."""
    media = operation.get("requestBody", {}).get("content", {}).get("application/json")
    if media is None:
        return [None]
    if "examples" in media:
        return [example["value"] for example in media["examples"].values()]
    return [media["example"] if "example" in media else made_up(media["schema"], document)]


def filled_in(parameter):
    """None for a parameter that the page leaves empty."""
    schema = parameter["schema"]
    first_choice = schema.get("enum", [None])[0] if parameter.get("required") else None
    return parameter.get("example", schema.get("default", first_choice))


def made_up(schema, document, depth=0):
    """Every property, optional or not, with its default or else a stand-in of its type."""
    schema = resolved(schema, document)
    for key in ("example", "const", "default"):
        if key in schema:
            return schema[key]
    for key in ("examples", "enum"):
        if key in schema:
            return schema[key][0]
    for key in ("oneOf", "anyOf", "allOf"):
        if key in schema:
            return made_up(schema[key][0], document, depth)
    kind = schema.get("type", "object")
    match kind if isinstance(kind, str) else kind[0]:
        case "object" if depth < 5:
            extra, parts = schema.get("additionalProperties"), schema.get("properties", {})
            if isinstance(extra, dict):
                parts = parts | {f"additionalProp{n}": extra for n in (1, 2, 3)}
            return {
                name: made_up(part, document, depth + 1)
                for name, part in parts.items()
                if not part.get("readOnly")
            }
        case "array":
            return [made_up(schema["items"], document, depth + 1)] * schema.get("minItems", 1)
        case "integer" | "number":
            return schema.get("maximum", schema.get("minimum", 0))
        case "boolean":
            return True
    now = datetime.now(UTC)
    times = {"date-time": now.isoformat(), "date": now.date().isoformat()}
    return times.get(schema.get("format"), "string")
