"""The list file, version 1: JSON to Roster and back. See docs/list-file.md."""

import difflib
import json
import math
import re
from collections.abc import Mapping
from typing import Any, NoReturn

from rules.engine import snapshot
from rules.engine.limits import Limits, Refused, TooLarge, size_text
from rules.engine.roster import Roster, RuleSetRef, Selection, Value, check_limits, walk
from rules.engine.text import decode, listed

FORMAT = "battleline-list"
VERSION = 1
LIST_KEYS = (
    "format",
    "version",
    "name",
    "player",
    "notes",
    "game",
    "ruleset",
    "settings",
    "selections",
    "snapshot",
)
IGNORED_KEYS = ("verdict", "$schema")
SELECTION_KEYS = ("id", "entry", "count", "name", "notes", "options", "selections")
SELECTION_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
LARGEST_NUMBER = 2**53


def read(data: bytes, limits: Limits) -> Roster:
    if len(data) > limits.file_bytes:
        raise TooLarge(f"A list file can be at most {size_text(limits.file_bytes)}.")
    return parse(load_json(decode(data)), limits)


def load_json(text: str) -> Any:
    if not text.strip():
        raise Refused("The file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_unique_keys, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refused(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON ({cause})."
        ) from None
    except RecursionError:
        raise TooLarge("The file is nested too deeply to read.") from None
    except Refused:
        raise
    except ValueError:
        raise Refused("The file holds a number with too many digits.") from None


def parse(document: Any, limits: Limits) -> Roster:
    """The roster in a decoded list file. Wrong settings and options are left to the verdict."""
    if not isinstance(document, dict):
        _wrong("The file", "an object with “game” and “selections”", document)
    if document.get("format", FORMAT) != FORMAT:
        _wrong("“format”", f"“{FORMAT}”", document["format"])
    if (version := _whole(document.get("version", VERSION), "“version”")) != VERSION:
        raise Refused(
            f"This list file is version {version}, and this Battleline reads version {VERSION}."
        )
    _check_keys(document, "The file", LIST_KEYS + IGNORED_KEYS, ("game", "selections"))
    saved = document.get("snapshot")
    roster = Roster(
        game=_text(document["game"], "“game”"),
        name=_text(document.get("name"), "“name”"),
        player=_text(document.get("player"), "“player”"),
        notes=_text(document.get("notes"), "“notes”"),
        ruleset=_ruleset(document.get("ruleset")),
        settings=_values(document.get("settings"), "settings"),
        selections=_selections(document["selections"], "selections", limits.depth, limits),
        snapshot=None if saved is None else snapshot.parse(saved, limits),
    )
    if roster.snapshot and roster.ruleset:
        raise Refused("A list file has “ruleset” or “snapshot”, but not both. Remove one.")
    check_limits(roster, limits)
    seen = set()
    for selection in walk(roster.selections):
        if selection.id in seen:
            raise Refused(f"Two selections have the id “{selection.id}”. Change or remove one.")
        seen.add(selection.id)
    return roster


def dump(roster: Roster) -> dict[str, Any]:
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION, "name": roster.name}
    if roster.player:
        document["player"] = roster.player
    if roster.notes:
        document["notes"] = roster.notes
    document["game"] = roster.game
    if roster.ruleset:
        document["ruleset"] = {k: v for k, v in vars(roster.ruleset).items() if v is not None}
    document["settings"] = dict(sorted(roster.settings.items()))
    document["selections"] = [dump_selection(selection) for selection in roster.selections]
    if roster.snapshot:
        document["snapshot"] = roster.held_snapshot().dump()
    return document


def compact(roster: Roster) -> bytes:
    return encode(dump(roster))


def encode(document: Mapping[str, Any]) -> bytes:
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False).encode()


def dump_selection(selection: Selection) -> dict[str, Any]:
    optional = {
        "name": selection.name,
        "notes": selection.notes,
        "options": dict(sorted(selection.options.items())),
        "selections": [dump_selection(child) for child in selection.selections],
    }
    return {
        "id": selection.id,
        "entry": selection.entry,
        "count": selection.count,
        **{key: value for key, value in optional.items() if value},
    }


def restore(document: Mapping[str, Any]) -> Roster:
    """The roster in a document that `dump` wrote. No limit applies: what was stored opens."""
    return Roster(
        game=document["game"],
        name=document["name"],
        player=document.get("player", ""),
        notes=document.get("notes", ""),
        ruleset=RuleSetRef(**document["ruleset"]) if "ruleset" in document else None,
        settings=document["settings"],
        selections=tuple(map(restore_selection, document["selections"])),
        snapshot=snapshot.restore(document["snapshot"]) if "snapshot" in document else None,
    )


def restore_selection(document: Mapping[str, Any]) -> Selection:
    children = tuple(map(restore_selection, document.get("selections", ())))
    return Selection(**{**document, "selections": children})


def _selections(items: Any, place: str, room: int, limits: Limits) -> tuple[Selection, ...]:
    if not isinstance(items, list):
        _wrong(place, "an array of selections", items)
    if items and room == 0:
        raise TooLarge(f"Units can be inside one another at most {limits.depth} deep.")
    if len(items) > limits.selections:
        raise TooLarge(f"A list can hold at most {limits.selections:,} lines.")
    return tuple(_selection(item, f"{place}[{n}]", room, limits) for n, item in enumerate(items))


def _selection(item: Any, place: str, room: int, limits: Limits) -> Selection:
    if not isinstance(item, dict):
        _wrong(place, "an object with an “entry”", item)
    _check_keys(item, place, SELECTION_KEYS, ("entry",))
    identity: dict[str, Any] = {}
    if (given := item.get("id")) is not None:
        identity["id"] = str(given) if type(given) is int else _text(given, f"{place}.id")
        if not SELECTION_ID.fullmatch(identity["id"]):
            _wrong(f"{place}.id", "1 to 40 letters, digits, “-” or “_”", given)
    count, children = item.get("count"), item.get("selections")
    return Selection(
        entry=_text(item["entry"], f"{place}.entry"),
        count=1 if count is None else _whole(count, f"{place}.count"),
        name=_text(item.get("name"), f"{place}.name"),
        notes=_text(item.get("notes"), f"{place}.notes"),
        options=_values(item.get("options"), f"{place}.options"),
        selections=_selections(
            [] if children is None else children, f"{place}.selections", room - 1, limits
        ),
        **identity,
    )


def _ruleset(item: Any) -> RuleSetRef | None:
    if item is None:
        return None
    if not isinstance(item, dict):
        _wrong("“ruleset”", "an object with an “id”", item)
    _check_keys(item, "“ruleset”", ("id", "version", "digest"), ("id",))
    version = item.get("version")
    return RuleSetRef(
        id=_text(item["id"], "ruleset.id"),
        version=None if version is None else _whole(version, "ruleset.version"),
        digest=_text(item.get("digest"), "ruleset.digest") or None,
    )


def _values(item: Any, place: str) -> dict[str, Value]:
    if item is None:
        return {}
    if not isinstance(item, dict):
        _wrong(place, "an object", item)
    values: dict[str, Value] = {}
    for key, value in item.items():
        if isinstance(value, list | dict):
            _wrong(f"{place}.{_shown(key)[1:-1]}", "text, a number, true or false", value)
        if isinstance(value, int | float) and not abs(value) < LARGEST_NUMBER:
            raise Refused(f"{place}.{_shown(key)[1:-1]}: the number is too large.")
        values[key] = int(value) if isinstance(value, float) and value.is_integer() else value
    return values


def _check_keys(
    item: dict[str, Any], place: str, known: tuple[str, ...], required: tuple[str, ...]
) -> None:
    # A misspelt key is refused: passing over “cuont” would give a wrong verdict.
    for key in item:
        if key not in known:
            near = difflib.get_close_matches(key[:50].strip().lower(), known, 1)
            hint = f"Did you mean “{near[0]}”?" if near else f"The keys are {listed(known)}."
            raise Refused(f"{place} has the unknown key {_shown(key)}. {hint}")
    for key in required:
        if item.get(key) in (None, ""):
            raise Refused(f"{place} needs “{key}”.")


def _text(value: Any, place: str) -> str:
    if value is not None and not isinstance(value, str):
        _wrong(place, "text in quotes", value)
    return value or ""


def _whole(value: Any, place: str) -> int:
    if type(value) not in (int, float) or not 1 <= value < math.inf or value != int(value):
        _wrong(place, "a whole number of 1 or more", value)
    if value >= 2**31:
        raise TooLarge(f"{place}: the number is far over the limit.")
    return int(value)


def _wrong(place: str, expected: str, found: Any) -> NoReturn:
    raise Refused(f"{place} must be {expected}, not {_shown(found)}.")


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return "an array" if isinstance(value, list) else "an object"
    if isinstance(value, str):
        return "“" + "".join(c if c.isprintable() else "?" for c in value[:60]) + "”"
    return json.dumps(value)[:60]


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refused(f"The key {_shown(key)} appears twice in one object. Keep one.")
        found[key] = value
    return found


def _no_constant(name: str) -> NoReturn:
    raise Refused(f"{name} is not a number that JSON allows.")
