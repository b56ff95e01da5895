"""Finds entries by the names that a text gives them."""

import re
from collections import defaultdict

from rules.battlescribe.options import Contents, Option
from rules.battlescribe.text_exports import folded

#: From an entry that can be chosen at some place, down to an entry within it.
Path = tuple[Option, ...]

#: A text leaves out at most this many levels between a line and what it names.
SKIPPED_LEVELS = 3
#: The most entries that are looked at under one entry.
MOST_PATHS = 20_000
#: What data adds to a name and apps leave out: “2. Name”, “Label: Name” and “Name (remark)”.
TRIMMINGS = re.compile(r"^\d+\. |^[^:]*: | ?\([^()]*\)$| ?\[[^\[\]]*\]$")
CARRYING = re.compile(r" (w/|with ).*")


class Names:
    """Remembers what it has indexed, for the length of one text."""

    def __init__(self) -> None:
        self._indexes: dict[tuple[Contents, int], dict[str, list[Path]]] = {}

    def find(self, contents: Contents, name: str, levels: int = SKIPPED_LEVELS) -> list[Path]:
        """The entries of this very name, or else of nearly this name. The nearest come first."""
        if (contents, levels) not in self._indexes:
            self._indexes[contents, levels] = _index(contents, levels)
        index, key = self._indexes[contents, levels], folded(name)
        return (index.get(key) or index.get(_nearly(name), [])) if key else []


def bound(option: Option, kind: str) -> int | None:
    """An entry's or group's “min” or “max” for each parent, if no modifier can change it."""
    for constraint in option.constraints:
        plain = constraint.field == "selections" and not constraint.percent
        fixed = constraint.id not in option.modifiers and constraint.value >= 0
        if (
            plain
            and fixed
            and constraint.scope == "parent"
            and constraint.type in (kind, "exactly")
        ):
            return int(constraint.value)
    return None


def names_of(option: Option) -> set[str]:
    """Its own name, and those that one modifier could give it."""
    names = {option.name}
    for modifier in option.modifiers.get("name", ()):
        given = {
            "set": modifier.text,
            "append": f"{option.name} {modifier.text}",
            "prepend": f"{modifier.text} {option.name}",
        }
        names.add(given.get(modifier.type, option.name))
    return names


def is_label(label: str, path: Path) -> bool:
    """Whether it only says where the entry is, as in “Enhancement: Name”."""
    around = (*path[:-1], *(group for option in path for group in option.groups))
    return _nearly(label) in map(_nearly, ("Enhancement", *(option.name for option in around)))


def variants(contents: Contents, name: str) -> list[Option]:
    """The models such as “Warrior w/ flayer” that an app calls just “Necron Warrior”."""
    words = name.split()
    endings = {_nearly(" ".join(words[n:])) for n in range(max(len(words) - 4, 0), len(words))}
    models = (option for option in contents.entries.values() if option.type == "model")
    return [one for one in models if _nearly(CARRYING.sub("", one.name)) in endings]


def is_hidden(path: Path) -> bool:
    return any(one.hidden for option in path for one in (option, *option.groups))


def _nearly(name: str) -> str:
    return "~" + folded(name).removesuffix("s")


def _index(contents: Contents, levels: int) -> dict[str, list[Path]]:
    index: dict[str, list[Path]] = defaultdict(list)
    paths: list[Path] = [(option,) for option in contents.entries.values()]
    for path in paths:
        names = names_of(path[-1])
        near = {_nearly(one) for name in names for one in (name, TRIMMINGS.sub("", name))}
        # A link's own name is often stale, and may be that of another entry.
        near |= {_nearly(part.name) for part in path[-1].parts}
        for key in {*map(folded, names), *near}:
            index[key].append(path)
        if len(path) <= levels and len(paths) < MOST_PATHS:
            paths += [(*path, option) for option in path[-1].contents.entries.values()]
    return index
