"""The entries that each catalogue offers to an empty force, without their costs.

Finding them means reading the whole game, so they are stored with it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.battlescribe.choices import is_offered
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree

#: For each catalogue, this many kinds of force are searched for entries.
FORCES_SEARCHED = 12
#: After this many entries and forces, the remaining catalogues are left until they are asked for.
MOST_TRIED = 200_000


class Listed(NamedTuple):
    #: The first kind of force that offers it. Its name and its cost can depend on that.
    force: str
    entry: str
    name: str
    group: str


def to_store(system: System) -> dict[str, list[Listed]]:
    """By catalogue id."""
    found, tried, kinds = {}, 0, _kinds(system)
    every_kind = sum(len(catalogue.forces) for catalogue in system.catalogues.values())
    for key, forces in kinds.items():
        tried += len(forces) * (every_kind + len(system.catalogues[key].contents.entries))
        if tried > MOST_TRIED:
            break
        found[key] = list(_listed(system, forces))
    return found


def of_system(system: System) -> dict[str, list[Listed]]:
    """By catalogue id."""
    stored = system.stored("listing") or {}
    return {
        key: list(map(Listed._make, stored[key]) if key in stored else _listed(system, forces))
        for key, forces in _kinds(system).items()
    }


def empty_force(system: System, force: str) -> Tree:
    """A list of one new force, which holds only what it must."""
    blank = Tree(system, (), {})
    return Tree(system, filter(None, [blank.create(blank.root, force)]), {})


def _kinds(system: System) -> dict[str, list[str]]:
    blank = Tree(system, (), {})
    kinds: dict[str, list[str]] = {}
    for choice in blank.choices(blank.root):
        kinds.setdefault(choice.catalogue_id, []).append(choice.entry)
    return {key: forces[:FORCES_SEARCHED] for key, forces in kinds.items()}


def _listed(system: System, forces: list[str]) -> Iterator[Listed]:
    seen: set[str] = set()
    for force in forces:
        groups: dict[str, list[Listed]] = {}
        for node in empty_force(system, force).root.children:
            for key, option in node.contents.entries.items():
                if key not in seen and is_offered(probe := node.probe(option)):
                    seen.add(key)
                    group = " › ".join(node.group(one).name for one in probe.groups)
                    group = group or probe.categories.get(probe.primary, "")
                    groups.setdefault(group, []).append(Listed(force, key, probe.name, group))
        yield from (one for group in groups.values() for one in group)
