"""Finds the node that a query's scope names."""

from rules.battlescribe.logic import SCOPES, TYPE_SCOPES
from rules.battlescribe.nodes import Node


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
    """The node under which a query counts.

    If a root entry gives its own category as the scope, that is the whole category in its force.
    """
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
    if name == "root-entry":
        for node in owner.lineage:
            if node.kind == "entry" and node.parent is node.force:
                return node
    elif fits := TYPE_SCOPES.get(name):
        # Only the "-self" form of a scope may find the owner itself.
        for node in owner.lineage[1:] if name == scope else owner.lineage:
            if node.kind == "entry" and fits(node.type):
                return node
    return None


def _by_id(owner: Node, scope: str) -> Node | None:
    """The nearest node with the id, from the owner upwards.

    Failing that, the id may name a category, the force's catalogue, or a root entry of the force.
    """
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
    found = next((n for n in force.children if n.option and scope in n.option.ids), None)
    if asked := owner.state.dependencies:
        asked.sought(force, scope, found)
    return found
