"""Finds the node that a query's scope names."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.battlescribe.nodes import Node

NEAREST: dict[str, Callable[[Node], bool]] = {
    "root-entry": lambda node: node.parent is node.force,
    "unit": lambda node: node.type == "unit",
    "model": lambda node: node.type == "model",
    "upgrade": lambda node: node.type == "upgrade",
    "model-or-unit": lambda node: node.type in ("model", "unit"),
    "non-upgrade-entry": lambda node: node.type != "upgrade",
}
SCOPES = {
    *("self", "parent", "force", "roster", "ancestor", "primary-category", "primary-catalogue"),
    *(name + suffix for name in (*NEAREST, "group") for suffix in ("", "-self")),
}


def resolve(owner: Node, scope: str) -> Node | None:
    if scope == "parent":
        return owner.parent
    if scope in ("force", "primary-catalogue"):
        return owner.force
    if scope == "roster":
        return owner.state.root
    if scope == "self":
        return owner
    if scope == "primary-category":
        return _primary_category(owner)
    return _nearest(owner, scope) if scope in SCOPES else _by_id(owner, scope)


def counted_in(owner: Node, scope: str) -> Node | None:
    """Where a query counts. A root entry that names its own category means all that have it."""
    if owner.force and owner.parent is owner.force and scope in owner.categories:
        return owner.force.slot(scope)
    return resolve(owner, scope)


def _primary_category(owner: Node) -> Node | None:
    force = owner.force
    top = next((node for node in owner.lineage if node.parent is force), None)
    if force is None or top is None:
        return None
    return top if top.kind == "category" else force.slot(top.primary)


def _nearest(owner: Node, scope: str) -> Node | None:
    name = scope.removesuffix("-self")
    if name == "group":
        if owner.kind == "group" and name != scope:
            return owner
        member = next((node for node in owner.lineage if node.groups), None)
        return member.parent.group(member.groups[-1]) if member and member.parent else None
    if name not in NEAREST:
        return None
    # A root entry is its own root entry.
    line = owner.lineage if name != scope or name == "root-entry" else owner.lineage[1:]
    return next((node for node in line if node.kind == "entry" and NEAREST[name](node)), None)


def _by_id(owner: Node, scope: str) -> Node | None:
    """The owner or what holds it; or else a category of its force, or something in the force."""
    force = owner.force
    for node in owner.lineage:
        if node.option and node.kind != "category" and scope in node.option.ids:
            return node
        for group in node.groups:
            if scope in group.ids and node.parent:
                return node.parent.group(group)
        if scope in node.categories:
            return node
    if force is None:
        return None
    if force.catalogue and force.catalogue.source.find(scope, ("category",)):
        return force.slot(scope)
    if scope == force.catalogue_id:
        return force
    return next((n for n in force.children if n.option and scope in n.option.ids), None)
