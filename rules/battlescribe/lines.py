"""A verdict's line for each selection, and the names that it goes by."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from rules.battlescribe import display, loadouts
from rules.battlescribe.nodes import Node
from rules.battlescribe.tree import Tree
from rules.engine.roster import Roster, Selection
from rules.engine.unknown import unknown_line
from rules.engine.verdict import Detail, Line


def line_of(selection: Selection, tree: Tree, roster: Roster) -> Line:
    children = tuple(line_of(child, tree, roster) for child in selection.selections)
    node = tree.nodes.get(selection.id)
    if node is None:
        line = unknown_line(selection, roster)
        title = roster.last_name(by_name(selection, roster).entry)
        return replace(line, title=title, children=children)
    in_force = node.parent is not None and node.parent.is_force
    catalogue = catalogue_name(node) if node.is_force else ""
    costs = node.totals
    return Line(
        id=selection.id,
        entry=selection.entry,
        title=node.name,
        count=selection.count,
        name=selection.name,
        notes=selection.notes,
        group=display.category(node) if in_force else "",
        cost=display.cost_text(node.state.system, costs),
        points=display.number(costs.get(node.state.system.points_type, Decimal(0))),
        details=() if catalogue in ("", node.name) else (Detail(catalogue),),
        stats="" if node.is_force else display.category(node) * in_force,
        container=node.is_force,
        summary="" if node.is_force else ", ".join(loadouts.held(node)),
        children=children,
    )


def by_name(lost: Selection, roster: Roster) -> Selection:
    """A selection that the data lacks goes by the name that it was saved with, not its id."""
    name = lost.name.strip()
    if not name or lost.entry in roster.departed:
        return lost
    return replace(lost, entry=name, name="")


def catalogue_name(force: Node) -> str:
    system = force.state.system
    catalogue = system.catalogues.get(force.catalogue_id)
    return catalogue.name if catalogue else system.name


def catalogue_names(nodes: Iterable[Node]) -> Iterator[str]:
    for force in (node for node in nodes if node.is_force):
        yield catalogue_name(force)
        yield from catalogue_names(force.children)
