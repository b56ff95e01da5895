"""The short form of a rule set's file, in which a ship's stats stand among an entry's own fields.

A file that declares no stats may use the nine below in that way. Released rule sets are written so,
and their digests are of this form.
"""

from contextlib import suppress
from typing import Any

FIGURE = {"type": "int", "minimum": 0, "maximum": 10_000}
BOXES = {"type": "int", "minimum": 1, "maximum": 1_000}
STATS: list[dict[str, Any]] = [
    {"key": "speed", "label": "Speed", **FIGURE},
    {"key": "turn", "label": "Turn"},
    {"key": "hull", "label": "Hull", **FIGURE},
    {"key": "troops", "label": "Troops", **FIGURE},
    {"key": "dogfight", "label": "Dogfight", "type": "int", "minimum": -100, "maximum": 100},
    {"key": "damage", "label": "Damage", **BOXES},
    {"key": "damage_threshold", "label": "Damage threshold", **FIGURE, "at_most": "damage"},
    {"key": "crew", "label": "Crew", **BOXES},
    {"key": "crew_threshold", "label": "Crew threshold", **FIGURE, "at_most": "crew"},
]
KEYS = [stat["key"] for stat in STATS]
NUMBERS = {stat["key"] for stat in STATS if "type" in stat}


def nested(document: Any) -> Any:
    """The document with any such stats declared, and moved into each entry's `stats`."""
    if not isinstance(document, dict) or not isinstance(document.get("entries"), list):
        return document
    entries = list(map(_nested_entry, document["entries"]))
    used = any(isinstance(entry, dict) and entry.get("stats") for entry in entries)
    stats = document.get("stats") or (STATS if used else [])
    return {**document, "stats": stats, "entries": entries}


def flattened(document: dict[str, Any]) -> dict[str, Any]:
    """The short form of a valid document, if it has one."""
    entries = document.get("entries", ())
    if document.get("stats") != STATS or not any("stats" in entry for entry in entries):
        return document
    return {**_without_stats(document), "entries": list(map(_flat_entry, entries))}


def _nested_entry(entry: Any) -> Any:
    if not isinstance(entry, dict) or "stats" in entry:
        return entry
    stats = {key: entry[key] for key in KEYS if entry.get(key) not in (None, "")}
    for key in NUMBERS & stats.keys():
        with suppress(ValueError):
            stats[key] = int(stats[key]) if isinstance(stats[key], str) else stats[key]
    return {**{name: value for name, value in entry.items() if name not in KEYS}, "stats": stats}


def _flat_entry(entry: dict[str, Any]) -> dict[str, Any]:
    stats = entry.get("stats", {})
    return {**_without_stats(entry), **{key: stats[key] for key in KEYS if key in stats}}


def _without_stats(part: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in part.items() if name != "stats"}
