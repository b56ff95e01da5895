"""One file, in BattleScribe's XML or New Recruit's JSON, as a document in the JSON's shape."""

import json
import math
import re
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
#: The elements that are not objects, and the attributes that are changed or checked.
SHAPED, TREATED = TEXTS | LISTS, RESPELT | LISTS | {"categoryEntryId"}
#: The one character that cannot be stored, and that XML lets in by its number.
DELETE = re.compile("&#(0*127|x0*7[Ff]);")


def parts(data: bytes) -> int:
    """A quick upper bound on the values in a file, to refuse a huge one before parsing it."""
    return len(data) - len(data.translate(None, b"<={[,"))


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
    # Each open element: its tag, attributes and children, and where its text starts in `pieces`.
    opened: list[tuple[str, Document, list[tuple[str, Any]], int]] = []
    pieces: list[str] = []
    # Most values are repeated many times, and one copy of each saves much memory.
    shared: dict[str, str] = {}
    # The attributes met so far that are kept as they are.
    plain: set[str] = set()
    # Checking every value takes as long as parsing, so it is done only if something looks odd.
    odd = bool(DELETE.search(text))

    def start(tag: str, attributes: Document) -> None:
        if len(opened) >= DEEPEST:
            raise _too_deep()
        for key, value in attributes.items():
            attributes[key] = shared.setdefault(value, value)
        opened.append((tag.rpartition(":")[2] if ":" in tag else tag, attributes, [], len(pieces)))

    def end(_: str) -> None:
        nonlocal odd
        tag, attributes, children, first = opened.pop()
        own = ""
        if len(pieces) > first:
            own = "".join(pieces[first:])
            del pieces[first:]
        if attributes and not children and tag not in SHAPED and plain.issuperset(attributes):
            # The same as `_element` gives, but most elements are like this.
            value: Any = attributes
            if own and not own.isspace():
                value["$text"] = own
        else:
            if not children:
                plain.update(key for key in attributes if key not in TREATED and ":" not in key)
            if not LISTS.isdisjoint(attributes):
                within = opened[-1][0] if opened else ""
                odd = odd or within not in REPEATING or LISTS & attributes.keys() != {"repeats"}
            value = _element(tag, attributes, children, own)
        if children and not odd:
            odd = _is_odd(value, children)
        if opened:
            opened[-1][2].append((tag, value))
        else:
            document[tag] = value
            odd = odd or type(value) is not dict or _is_odd(document, [(tag, value)])

    def doctype(*_: object) -> None:
        raise Refused("It has a DOCTYPE, which can define entities. Remove the DOCTYPE.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = doctype
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = pieces.append
    try:
        parser.Parse(UNSTORABLE.sub("", text), True)
    except expat.ExpatError as error:
        raise Refused(f"It is not valid XML: {error}.") from None
    return _checked(document, 0) if odd else document


def _is_odd(element: Any, children: list[tuple[str, Any]]) -> bool:
    """Whether `_checked` may have something to refuse. If not, this drops the empty lists."""
    if type(element) is not dict:
        return any(type(value) is not dict for _, value in children)
    for tag, _ in children:
        if tag in VALUES or tag.endswith("Id"):
            return True
    for tag, _ in children:
        if element.get(tag) == []:
            del element[tag]
    return False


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
