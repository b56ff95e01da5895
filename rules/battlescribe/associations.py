"""New Recruit's associations: links from a selection to others, such as a banner to its bearer.

A list does not record the partners. It is enough that it holds some that could be chosen, so a
maximum is never broken.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.battlescribe import modifiers, phrases, queries
from rules.battlescribe.logic import Association
from rules.battlescribe.nodes import Node
from rules.battlescribe.scopes import counted_in


@dataclass(frozen=True)
class Shortage:
    message: str
    remedy: str
    association: Association
    #: False if another reading of the data would find enough partners.
    certain: bool


def shortages(node: Node) -> Iterator[Shortage]:
    """The associations of a selection for which the list has too few partners."""
    for part in node.option.parts if node.option else ():
        for association in part.associations:
            # A modifier on an association is reported as not evaluated.
            if association.is_plain and not modifiers.for_field(node, association.id):
                yield from _shortage(node, association)


def _shortage(node: Node, association: Association) -> Iterator[Shortage]:
    scope = counted_in(node, association.scope)
    found = _partners(node, scope, association) if scope else 0
    if found >= association.least:
        return
    certain = scope is not None and _partners(node, scope, association.widened) < association.least
    name, partner = phrases.called(node), phrases.named(node, association.child)[1]
    message = (
        f"{name} must be assigned to {phrases.figure(association.least)} × {partner}, "
        f"but {phrases.place(scope or node.parent)} has {found or 'none'}."
    )
    remedy = f"Add {partner}, or remove {name}."
    if not certain:
        message += " The data leaves it unclear where to look for one."
        remedy = "Check it against the game's rules."
    yield Shortage(message, remedy, association, certain)


def _partners(node: Node, scope: Node, association: Association) -> int:
    """How many one copy of the node can choose from. It cannot choose itself."""
    itself = node.is_a(association.child) and node in queries.matches(
        scope, association, association.child
    )
    return max(int(queries.amount(scope, association, association.child)) - itself, 0)
