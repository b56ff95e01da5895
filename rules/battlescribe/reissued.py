"""Selections whose ids the data no longer has, matched by name to what their place offers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from rules.battlescribe.choices import force_key, force_options
from rules.battlescribe.nodes import Node
from rules.battlescribe.options import Option
from rules.battlescribe.saved import Item
from rules.battlescribe.tree import Tree
from rules.engine.roster import Selection


def matched(
    tree: Tree, items: Mapping[str, Item], limits: Mapping[str, Decimal]
) -> tuple[Tree, list[str]]:
    """The tree with every clear match made, and notes on them. `items` is by selection id.

    What a lost selection holds has no place until it is matched, so each pass goes a level down.
    """
    notes: dict[str, None] = {}
    tried: set[str] = set()
    while tree.unresolved:
        entries = {}
        for node in tree.root.walk():
            held = tree.selections if node is tree.root else node.selection.selections
            lost = {one.id: items[one.id] for one in held if one.id not in tree.nodes}
            for key, entry in _matches(node, lost) if lost else ():
                entries[key] = entry
                place = "" if node is tree.root else f" in “{node.name}”"
                note = f"“{lost[key].name}”{place} was matched by name: its id has changed."
                notes[note] = None
        if entries.keys() <= tried:
            break
        tried.update(entries)
        tree = Tree(tree.system, _with(entries, tree.selections), limits)
    return tree, list(notes)


def _with(entries: Mapping[str, str], selections: Iterable[Selection]) -> tuple[Selection, ...]:
    return tuple(
        replace(s, entry=entries.get(s.id, s.entry), selections=_with(entries, s.selections))
        for s in selections
    )


def _matches(node: Node, lost: Mapping[str, Item]) -> Iterator[tuple[str, str]]:
    """Selection ids with their new entries.

    Entries that the roster tells apart stay apart, so a match is never to an entry that another
    saved id also leads to.
    """
    offered = _offered(node)
    groups = {option.id for option in node.contents.options if option.kind == "group"}
    found = {}
    claims: dict[str, set[str]] = defaultdict(set)
    for child in node.children:
        entry = child.selection.entry if child.is_force else child.entry_id
        claims[entry].add(child.selection.entry)
    for key, item in lost.items():
        is_force = item.entry.startswith("force:")
        catalogue = item.entry.rpartition(":")[2] if is_force else None
        named = offered.get((catalogue, _plain(item.name)), {})
        if len(entries := _in_place(item, named, groups)) == 1:
            found[key] = entries[0]
            claims[entries[0]].add(item.entry)
    for key, entry in found.items():
        if len(claims[entry]) == 1:
            yield key, entry


def _offered(node: Node) -> dict[tuple[str | None, str], dict[str, Option]]:
    """What the place can hold, by a force's catalogue and by name, as written and as modified."""
    found: dict[tuple[str | None, str], dict[str, Option]] = defaultdict(dict)
    for option in node.contents.entries.values():
        renamed = "name" in option.modifiers or "annotation" in option.modifiers
        for name in (option.name, node.probe(option).name if renamed else ""):
            if name:
                found[None, _plain(name)][option.key] = option
    for option, catalogue in force_options(node):
        if option.name:
            found[catalogue.id, _plain(option.name)][force_key(option, catalogue)] = option
    return found


def _in_place(item: Item, named: Mapping[str, Option], groups: set[str]) -> list[str]:
    """Those in the item's own group, if that is still there, or else in a group of its name."""
    if (group := item.group_id.rpartition("::")[2]) in groups:
        return [key for key, option in named.items() if any(g.id == group for g in option.groups)]
    name = _plain(item.group_name.rpartition("::")[2])
    alike = [key for key, o in named.items() if o.groups and _plain(o.groups[-1].name) == name]
    return alike if name and alike else list(named)


def _plain(name: str) -> str:
    return " ".join(name.replace("\u2019", "'").casefold().split())
