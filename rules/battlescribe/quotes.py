"""The price of an offer, with its default selections.

Pricing a force's offers takes longer than judging the whole list, and an edit changes few of them.
So a quote is kept with all that it asked of its list, and serves any list that answers the same.
A list's own costs never come from here.
"""

from collections.abc import Hashable
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from rules.battlescribe import queries
from rules.battlescribe.defaults import Filler
from rules.battlescribe.dependencies import Dependencies, Question
from rules.battlescribe.nodes import Node
from rules.battlescribe.options import Option
from rules.battlescribe.scopes import resolve
from rules.engine.roster import Selection

#: How many default selections are counted in the price of a choice.
PRICED_DEFAULTS = 60
#: For each entry of a catalogue.
MOST_KEPT = 6
Costs = dict[str, Decimal]


class Default(NamedTuple):
    option: Option | None
    selection: Selection
    categories: tuple[dict[str, str], str]
    children: tuple["Default", ...]


class Price(NamedTuple):
    """The costs of one copy."""

    costs: Costs
    #: The default selections counted in it, if they are not under the offer: see `restore`.
    defaults: tuple[Default, ...] = ()


class Quote(NamedTuple):
    setting: Hashable
    categories: tuple[dict[str, str], str]
    answers: dict[Question, object]
    price: Price


class Quotes:
    """Prices the offers at one place."""

    def __init__(self, place: Node) -> None:
        self.place = place
        self._answers: dict[Question, object] = {}

    def price(self, offer: Node) -> Price:
        force, state = self.place, self.place.state
        if offer.is_force or state.loops or not (force.is_force and force.catalogue):
            return Price(_priced(offer))
        categories, kept = (offer.categories, offer.primary), force.catalogue.quotes
        earlier: tuple[Quote, ...] = kept.get(offer.option, ())
        for quote in earlier:
            if (quote.setting, quote.categories) == (self._setting, categories) and all(
                self._answer(question) == answer for question, answer in quote.answers.items()
            ):
                return quote.price
        state.dependencies = asked = Dependencies(offer, force, self._reaching)
        costs = _priced(offer)
        state.dependencies = None
        if asked.complete:
            quote = Quote(self._setting, categories, asked.answers, Price(costs, _defaults(offer)))
            kept[offer.option] = (quote, *earlier[: MOST_KEPT - 1])
        return Price(costs)

    @cached_property
    def _reaching(self) -> frozenset[str]:
        """A modifier whose scope is a selection stays within it, and so cannot reach an offer."""
        return frozenset(
            field
            for field, sent in self.place.state.broadcasts.items()
            for owner, modifier in sent
            if modifier.reach
            and (scope := resolve(owner, modifier.reach.scope))
            and not any(node.kind == "entry" for node in scope.lineage)
        )

    @cached_property
    def _setting(self) -> Hashable:
        """What an offer can know of the list without asking."""
        state = self.place.state
        forces = tuple((node.option, node.catalogue, node.number) for node in self.place.lineage)
        return forces, tuple(state.limits.items()), frozenset(state.broadcasts), self._reaching

    def _answer(self, question: Question) -> object:
        if question not in self._answers:
            force = self.place
            if isinstance(question, str):
                found = sum(question in n.option.ids for n in force.children if n.option)
            else:
                place, query, tag = question
                scope = force.slot(place) if isinstance(place, str) else force.lineage[place]
                found = int(queries.amount(scope, query, tag))
            self._answers[question] = found
        return self._answers[question]


def _priced(offer: Node) -> Costs:
    loops = dict(offer.state.loops)
    offer.forget()
    if not offer.is_force:
        Filler(PRICED_DEFAULTS).fill(offer)
    totals = offer.totals
    # A cost cycle met while pricing an offer must not be reported against the list.
    offer.state.loops = loops
    return {kind: total / (offer.number or 1) for kind, total in totals.items() if total}


def _defaults(node: Node) -> tuple[Default, ...]:
    return tuple(
        Default(child.option, child.selection, (child.categories, child.primary), _defaults(child))
        for child in node.children
    )


def restore(node: Node, defaults: tuple[Default, ...]) -> None:
    """Puts a kept price's default selections under its offer."""
    for default in defaults:
        child = Node(node.state, node, default.option, default.selection)
        child.categories, child.primary = default.categories
        node.children.append(child)
        if default.children:
            restore(child, default.children)
    node.forget()
