"""What the price of an offer asked of the list around it.

An offer is not among its force's children, so it learns of the list only by the questions that are
noted here. Code that lets it see more of the list has to note that too, or `give_up`.
"""

from typing import NamedTuple

from rules.battlescribe.logic import Query
from rules.battlescribe.nodes import Node


class Count(NamedTuple):
    """A query's count of selections or of forces, in a scope outside the offer."""

    #: How many steps above the force the scope is, or the category of one of the force's slots.
    place: int | str
    query: Query
    tag: str


#: A string asks how many of the force's root entries have that id.
Question = Count | str


class Dependencies:
    def __init__(self, offer: Node, force: Node, reaching: frozenset[str]) -> None:
        self.offer, self.force = offer, force
        #: The fields that the list's modifiers may change in an offer.
        self.reaching = reaching
        self.answers: dict[Question, object] = {}
        #: False if it asked something that cannot be asked again.
        self.complete = True

    def give_up(self) -> None:
        self.complete = False

    def looked_into(self, scope: Node) -> None:
        if self.offer not in scope.lineage:
            self.give_up()

    def counted(self, scope: Node, query: Query, tag: str, found: int) -> None:
        if scope in self.force.lineage:
            self.answers[Count(self.force.lineage.index(scope), query, tag)] = found
        elif scope.kind == "slot" and scope.parent is self.force:
            self.answers[Count(scope.primary, query, tag)] = found
        else:
            self.looked_into(scope)

    def sought(self, force: Node, entry_id: str, found: Node | None) -> None:
        if found or force is not self.force:
            self.give_up()
        self.answers[entry_id] = 0
