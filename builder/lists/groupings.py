"""The ways to group a list's lines in the editor. None of them changes the list."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.verdict import Line, Verdict

LEVEL, GROUP, SUBGROUP = "level", "group", "subgroup"
#: The player's own order is the empty key.
KEYS = ("", LEVEL, GROUP, SUBGROUP)
#: What a new subgroup is called until the player renames it.
CALL_SIGNS = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India")


class Group(NamedTuple):
    #: Empty for the lines that belong to none.
    name: str
    lines: list[Line]


def available(verdict: Verdict) -> dict[str, str]:
    """The label of each grouping that means something for this list, by key."""
    lines = units(verdict.lines)
    labels = {
        LEVEL: any(line.level for line in lines) and "Level",
        GROUP: any(line.group for line in lines) and verdict.group_label,
        SUBGROUP: any(line.slot for line in lines) and verdict.subgroup_label,
    }
    return {key: label for key, label in labels.items() if label}


def units(lines: Sequence[Line]) -> list[Line]:
    """The lines that stand in the list itself or in one of its forces."""
    return [unit for line in lines for unit in (units(line.children) if line.container else [line])]


def name_in(line: Line, key: str) -> str:
    if key == LEVEL:
        return line.level.name if line.level else ""
    if key == SUBGROUP:
        return line.slot.name if line.slot else ""
    return line.group if key == GROUP else ""


def grouped(lines: Sequence[Line], key: str) -> list[Group]:
    """Highest level first, or else by name, so that reordering lines never moves a heading."""

    def order(group: Group) -> tuple[bool, int, str, str]:
        level = group.lines[0].level if key == LEVEL else None
        return not group.name, -level.rank if level else 0, group.name.casefold(), group.name

    groups: dict[str, list[Line]] = {}
    for line in lines:
        groups.setdefault(name_in(line, key), []).append(line)
    return sorted(map(Group._make, groups.items()), key=order)


def subgroups(verdict: Verdict) -> tuple[list[str], str]:
    """The names in use, and a free one for a new subgroup, if any is left."""
    used = [group.name for group in grouped(units(verdict.lines), SUBGROUP) if group.name]
    return used, next((name for name in CALL_SIGNS if name not in used), "")
