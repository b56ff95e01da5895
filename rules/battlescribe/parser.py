"""One file, in BattleScribe's XML or New Recruit's JSON, as a document in the JSON's shape."""

import json
import math
from typing import Any
from xml.parsers import expat

from rules.engine.limits import Refused, TooLarge
from rules.engine.text import UNSTORABLE, decode

Document = dict[str, Any]

DEEPEST = 100
#: Elements that hold text.
TEXTS = frozenset({"description", "comment", "readme", "customNotes", "alias"})
#: Keys that must hold a list of objects.
LISTS = frozenset(
    {
        *("selectionEntries", "selectionEntryGroups", "entryLinks", "forceEntries"),
        *("sharedSelectionEntries", "sharedSelectionEntryGroups", "catalogueLinks"),
        *("categoryEntries", "categoryLinks", "categories", "forces", "selections"),
        *("profiles", "rules", "infoGroups", "infoLinks", "characteristics", "publications"),
        *("sharedProfiles", "sharedRules", "sharedInfoGroups"),
        *("profileTypes", "characteristicTypes", "costTypes", "costs", "costLimits"),
        *("constraints", "modifiers", "modifierGroups", "repeats"),
        *("conditions", "conditionGroups", "localConditionGroups"),
    }
)
#: The lists whose members have a number called `repeats`.
REPEATING = ("repeats", "localConditionGroups")
#: Keys that must hold one value. So must every key that ends in “Id”.
VALUES = frozenset({"id", "name", "type", "value", "field", "scope", "number", "$text"})
#: Attributes that versions before 2.02 spell differently.
OLD_NAMES = {
    "costTypeId": "typeId",
    "characteristicTypeId": "typeId",
    "profileTypeId": "typeId",
    "profileTypeName": "typeName",
}
#: An element with none of these attributes, and none with a prefix, keeps them as they are.
RESPELT = frozenset({*OLD_NAMES, "xmlns"})


def parts(data: bytes) -> int:
    """A quick upper bound on the values in a file, to refuse a huge one before parsing it."""
    return sum(map(data.count, (b"<", b"=", b"{", b"[", b",")))


def parse(data: bytes) -> Document:
    text = decode(data).lstrip()
    return _from_xml(text) if text.startswith("<") else _from_json(text)


def text_of(value: object) -> str:
    """A scalar as the XML would spell it."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float) else ""


def _too_deep() -> TooLarge:
    return TooLarge(f"It is nested more than {DEEPEST} deep.")


def _from_xml(text: str) -> Document:
    document: Document = {}
    # Each open element: its attributes, its children by tag, and its pieces of text.
    opened: list[tuple[Document, list[tuple[str, Any]], list[str]]] = []

    # Most values are repeated many times, and one copy of each saves much memory.
    shared: dict[str, str] = {}

    def start(tag: str, attributes: Document) -> None:
        if len(opened) >= DEEPEST:
            raise _too_deep()
        for key, value in attributes.items():
            attributes[key] = shared.setdefault(value, value)
        opened.append((attributes, [], []))

    def end(tag: str) -> None:
        tag = tag.rpartition(":")[2]
        attributes, children, pieces = opened.pop()
        value = _element(tag, attributes, children, "".join(pieces))
        if opened:
            opened[-1][1].append((tag, value))
        else:
            document[tag] = value

    def doctype(*_: object) -> None:
        raise Refused("It has a DOCTYPE, which can define entities. Remove the DOCTYPE.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = doctype
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: opened[-1][2].append(piece)
    try:
        parser.Parse(UNSTORABLE.sub("", text), True)
    except expat.ExpatError as error:
        raise Refused(f"It is not valid XML: {error}.") from None
    return _checked(document, 0)


def _element(tag: str, attributes: Document, children: list[tuple[str, Any]], text: str) -> Any:
    if tag in TEXTS:
        return text
    if tag in LISTS or (not attributes and tag.endswith("s")):
        return [value or {} for _, value in children]
    found = attributes
    if not RESPELT.isdisjoint(attributes) or ":" in "".join(attributes):
        found = {
            OLD_NAMES.get(key, key): value
            for key, value in attributes.items()
            if key != "xmlns" and ":" not in key
        }
    found.update(children)
    if text.strip():
        found["$text"] = text
    elif found is not attributes and "characteristicTypeId" in attributes and "value" in found:
        found["$text"] = found.pop("value")
    if category := found.pop("categoryEntryId", None):
        link = {"id": f"{found.get('id')}-category", "targetId": category, "primary": "true"}
        if category != "(No Category)" and not found.get("categoryLinks"):
            found["categoryLinks"] = [link]
    return found


def _from_json(text: str) -> Document:
    try:
        document = json.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Refused(f"It is neither XML nor valid JSON: {error}.") from None
    return _checked(document, 0) if isinstance(document, dict) else {}


def _checked(node: Document, depth: int, within: str = "") -> Document:
    """The object without its empty values. Refuses a key that holds the wrong shape of value."""
    if depth > DEEPEST:
        raise _too_deep()
    found: Document = {}
    for key, value in node.items():
        if type(value) is str and key not in LISTS and value.isprintable() and key.isprintable():
            found[key] = value
            continue
        if value is None or value == []:
            continue
        if key in LISTS and not (key == "repeats" and within in REPEATING):
            if not isinstance(value, list) or not all(isinstance(v, dict) for v in value):
                raise Refused(f"“{key}” must be a list of objects.")
        elif isinstance(value, dict | list) and (key in VALUES or key.endswith("Id")):
            raise Refused(f"“{_clean(key)[:50]}” must be a single value.")
        found[_clean(key)] = _value(value, depth + 1, key)
    return found


def _value(value: Any, depth: int, key: str) -> Any:
    if isinstance(value, str):
        return _clean(value)
    if isinstance(value, dict):
        return _checked(value, depth, key)
    if isinstance(value, list):
        if depth > DEEPEST:
            raise _too_deep()
        return [
            _checked(item, depth + 1, key) if type(item) is dict else _value(item, depth + 1, key)
            for item in value
        ]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _clean(text: str) -> str:
    return text if text.isprintable() else UNSTORABLE.sub("", text)
