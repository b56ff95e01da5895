"""Puts places, quantities and queries into words, by the names of the entries."""

import re
from decimal import Decimal

from rules.battlescribe.logic import INSTANCE_TESTS, LIMIT, LocalGroup, Query
from rules.battlescribe.nodes import Node
from rules.battlescribe.nouns import looks_plural, plural, singular
from rules.battlescribe.queries import Amount
from rules.battlescribe.scopes import counted_in

GENERAL = {"any": "selection", "unit": "unit", "model": "model", "upgrade": "upgrade"}
#: The fields that count things. Any other field is a cost.
COUNTS = ("selections", "forces")
MAX_LISTED = 4
#: A force whose name has none of these words, such as “Standard”, does not read as a force.
FORCE_WORDS = re.compile(r"force|fleet|list|army|detachment|roster|team|regiment|group", re.I)
ABBREVIATION = re.compile(r"[A-Z]{1,4}")


def figure(value: Amount) -> str:
    return f"{Decimal(value):,.2f}".rstrip("0").rstrip(".")


def listed(parts: list[str], word: str) -> str:
    parts = list(dict.fromkeys(parts))
    if len(parts) > MAX_LISTED + 1:
        parts = [*parts[:MAX_LISTED], f"{len(parts) - MAX_LISTED} others"]
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def cost_name(node: Node, field: str) -> str:
    kind = node.state.system.cost_types.get(field.removeprefix(LIMIT))
    return kind.name if kind else "points"


def place(node: Node | None) -> str:
    if node is None or node.kind == "roster":
        return "the list"
    if node.kind == "slot":
        return place(node.parent)
    if node.selection.name:
        return node.selection.name
    if node.is_force and not FORCE_WORDS.search(node.name):
        alone = node.state.root.forces(nested=True) == [node]
        return "the list" if alone else f"the “{node.name}” force"
    unit = next((one for one in node.lineage[1:] if one.parent is node.force), None)
    if unit and unit.kind == "entry" and place(unit) != node.name:
        return f"{node.name} in {place(unit)}"
    return node.name


def called(node: Node) -> str:
    """The entry's name, with the name that the player gave the selection."""
    return node.selection.label(node.name)


def named(owner: Node, tag: str) -> tuple[str, str]:
    """The kind and the name of what an id stands for."""
    if tag in GENERAL:
        return "category", GENERAL[tag]
    if owner.option and (tag in owner.option.ids or tag.startswith("=")):
        return owner.kind, owner.name
    if tag in owner.state.system.catalogues:
        return "catalogue", owner.state.system.catalogues[tag].name
    element = owner.source.find(tag)
    if element is None:
        return "missing", "something that is missing from the data"
    target = (element.chain or (element,))[-1]
    return target.kind, target.name


def meaning(owner: Node, tag: str) -> str:
    """Spells out a category that is named by an abbreviation, by what the force offers of it."""
    kind, name = named(owner, tag)
    if kind != "category" or not ABBREVIATION.fullmatch(name) or owner.force is None:
        return ""
    options = (o for o in owner.force.contents.entries.values() if tag in o.categories[0])
    names = [probe.name for probe in map(owner.force.probe, options) if not probe.hider]
    return f"“{name}” means {listed(names, 'or')}" if names else ""


def quantity(owner: Node, field: str, tag: str, count: Amount) -> str:
    """Such as “2 Cruisers”, “no Lance”, “1 choice from Weapons” or “750 pts”."""
    noun = noun_of(owner, field, tag, count)
    if not count and field in COUNTS:
        return f"no {noun}"
    # An entry's name has no plural, and may itself be one or begin with a number.
    kind, name = named(owner, tag)
    awkward = count > 1 or name[:1].isdigit() or looks_plural(name)
    times = field == "selections" and kind == "entry" and awkward
    return f"{figure(count)}{' ×' if times else ''} {noun}"


def noun_of(owner: Node, field: str, tag: str, count: Amount) -> str:
    """The words that follow the number in a quantity."""
    kind, name = named(owner, tag)
    if field not in COUNTS:
        unit = cost_name(owner, field)
        if tag == "any" or kind == "force":
            return unit
        return f"{unit} of {plural(name) if kind == 'category' else name}"
    if field == "forces":
        noun = "force" if count == 1 else "forces"
        return noun if tag == "any" else f"{name} {noun}"
    if kind == "category":
        return singular(name) if count == 1 else plural(name)
    if kind == "entry":
        return name
    if kind == "force":
        return f"{'selection' if count == 1 else 'selections'} in a “{name}” force"
    return f"{'choice' if count == 1 else 'choices'} {'of' if kind == 'missing' else 'from'} {name}"


def subject(owner: Node, query: Query) -> str:
    """The tag of what a query counts. “Anything in Cruiser” is better said as “Cruisers”."""
    if query.field.startswith(LIMIT):
        return "any"
    if query.child in ("any", "model", "unit"):
        scope = counted_in(owner, query.scope)
        if scope and scope.kind == "slot" and scope.primary:
            return scope.primary
    return query.child


def counted(owner: Node, query: Query, count: Amount) -> str:
    """A quantity of what the query counts."""
    return quantity(owner, query.field, subject(owner, query), count) + narrowing(owner, query)


def narrowing(owner: Node, query: Query) -> str:
    """What narrows a local condition group, such as “ (Flagship, not Hulk) earlier in the list”."""
    if not isinstance(query, LocalGroup):
        return ""
    marks = []
    for test in query.tests:
        if not (isinstance(test, Query) and test.type in INSTANCE_TESTS and test.scope == "self"):
            marks.append("on further conditions")
        elif test.type == "notInstanceOf":
            marks.append(f"not {named(owner, test.child)[1]}")
        elif test.child != query.child:
            marks.append(named(owner, test.child)[1])
    brackets = f" ({', '.join(dict.fromkeys(marks))})" if marks else ""
    return brackets + " earlier in the list" * query.earlier


def per(owner: Node, repeat: Query) -> str:
    """What follows “per” in a rate: “3 Cruisers”, or just “Cruiser”."""
    if repeat.value == 1:
        return noun_of(owner, repeat.field, subject(owner, repeat), 1) + narrowing(owner, repeat)
    return counted(owner, repeat, repeat.value)
