"""A list as a .rosz file, with the costs, profiles and rules that viewers of such files show.

The format's schema fixes the order of elements, and they are added in that order.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from lxml import etree

from rules import archives
from rules.battlescribe import info
from rules.battlescribe.nodes import Node
from rules.battlescribe.rosters import limits_of
from rules.battlescribe.saved import mark
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Selection

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
FORCE = "force:"
NO_CATEGORY = "(No Category)"
#: The schema knows units, models and upgrades. New Recruit's data has more types.
TYPES = {"unit": "unit", "unit-group": "unit", "model": "model"}
Element = etree._Element


def write(roster: Roster, system: System, digest: str = "") -> bytes:
    limits = limits_of(roster.settings, system)
    tree = Tree(system, roster.selections, limits)
    game = {
        "gameSystemId": system.id,
        "gameSystemName": system.name,
        "gameSystemRevision": str(max(system.revision, 0)),
    }
    own = hashlib.sha256(repr(roster).encode()).hexdigest()[:8]
    root = start(roster, f"{mark(digest)}-{own}", game)
    writer = _Writer(system, tree)
    writer.costs(root, "cost", tree.totals)
    binding = {key: limits.get(key, kind.default_limit) for key, kind in system.cost_types.items()}
    writer.costs(root, "costLimit", {k: n for k, n in binding.items() if n is not None and n >= 0})
    writer.forces(root, roster.selections, "")
    return finish(root, roster)


def start(roster: Roster, roster_id: str, game: Mapping[str, str]) -> Element:
    if not all(map(is_force, roster.selections)):
        raise Refused("A .rosz file holds only forces. Remove what stands outside a force.")
    root = etree.Element(f"{{{NAMESPACE}}}roster", nsmap={None: NAMESPACE})
    root.attrib.update(
        {"id": roster_id, "name": roster.name, "battleScribeVersion": "2.03", **game}
    )
    return root


def finish(root: Element, roster: Roster) -> bytes:
    if roster.notes:
        add(root, "customNotes").text = roster.notes
    xml = etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
    stem = re.sub(r"[^\w -]+", "", roster.name).strip()[:60] or "roster"
    return archives.zipped({f"{stem}.ros": xml})


class _Writer:
    def __init__(self, system: System, tree: Tree) -> None:
        self.system, self.tree = system, tree

    def forces(self, parent: Element, forces: Iterable[Selection], suffix: str) -> None:
        for force in forces:
            entry, _, catalogue_id = force.entry.removeprefix(FORCE).rpartition(":")
            catalogue = self.system.catalogues.get(catalogue_id)
            # A force has no number, so each copy is written out, under ids of its own.
            for copy in range(force.count):
                own = f"{suffix}-{copy}" if force.count > 1 else suffix
                element = self.element(wrapper(parent, "forces"), "force", force, own)
                element.attrib.update({"entryId": entry, "catalogueId": catalogue_id})
                if catalogue:
                    element.set("catalogueName", catalogue.name)
                    element.set("catalogueRevision", str(max(catalogue.revision, 0)))
                for child in force.selections:
                    if not is_force(child):
                        self.selection(element, child, 1, own)
                self.force_categories(element, force, own)
                self.forces(element, filter(is_force, force.selections), own)

    def force_categories(self, element: Element, force: Selection, suffix: str) -> None:
        """Viewers file a force's selections under these, so every selection's primary is there."""
        names = {NO_CATEGORY: "Uncategorised"}
        if (node := self.tree.nodes.get(force.id)) and node.option:
            names |= {link.id: link.name for link in node.option.category_links}
            for child in node.children:
                if child.primary:
                    names.setdefault(child.primary, child.categories.get(child.primary, ""))
        categories(element, force.id + suffix, names, None)

    def selection(self, parent: Element, selection: Selection, copies: int, suffix: str) -> None:
        node, number = self.tree.nodes.get(selection.id), copies * selection.count
        element = self.element(wrapper(parent, "selections"), "selection", selection, suffix)
        element.attrib.update({"entryId": selection.entry, "number": str(number)})
        element.set("type", TYPES.get(node.type if node else "", "upgrade"))
        for child in selection.selections:
            self.selection(element, child, number, suffix)
        if node is None:
            return
        if node.entry_group_id:
            element.set("entryGroupId", node.entry_group_id)
        self.costs(element, "cost", _share(node, number))
        categories(element, selection.id + suffix, node.categories, node.primary)

    def element(self, parent: Element, tag: str, selection: Selection, suffix: str) -> Element:
        """A new force or selection element, with its name, notes, rules and profiles."""
        node = self.tree.nodes.get(selection.id)
        name = node.name if node else selection.name
        element = add(parent, tag, id=selection.id + suffix, name=name)
        if node and selection.name:
            element.set("customName", selection.name)
        if selection.notes:
            add(element, "customNotes").text = selection.notes
        for rule in info.rules(node) if node else ():
            row = add(wrapper(element, "rules"), "rule", id=rule.id, name=rule.name)
            row.set("hidden", "false")
            add(row, "description").text = rule.description
        for profile in info.profiles(node) if node else ():
            kind = {"hidden": "false", "typeId": profile.type_id, "typeName": profile.type_name}
            profiles = wrapper(element, "profiles")
            row = add(profiles, "profile", id=profile.id, name=profile.name, **kind)
            for key, label, text in profile.characteristics:
                figures = wrapper(row, "characteristics")
                add(figures, "characteristic", name=label, typeId=key).text = text
        return element

    def costs(self, parent: Element, tag: str, costs: Mapping[str, Decimal]) -> None:
        for kind, value in costs.items():
            known = self.system.cost_types.get(kind)
            name = known.name if known else kind
            add(wrapper(parent, f"{tag}s"), tag, name=name, typeId=kind, value=f"{value:f}")


def categories(parent: Element, owner: str, names: Mapping[str, str], primary: str | None) -> None:
    for key, name in names.items():
        own = {"id": f"{owner}-{key}", "entryId": key, "primary": str(key == primary).lower()}
        add(wrapper(parent, "categories"), "category", name=name, **own)


def _share(node: Node, number: int) -> dict[str, Decimal]:
    return {kind: cost * number / node.number for kind, cost in node.costs.items()}


def is_force(selection: Selection) -> bool:
    return selection.entry.startswith(FORCE)


def add(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", attributes)


def wrapper(parent: Element, tag: str) -> Element:
    found = parent.find(f"{{{NAMESPACE}}}{tag}")
    return add(parent, tag) if found is None else found
