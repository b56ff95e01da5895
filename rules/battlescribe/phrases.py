"""Puts queries and conditions into words, by the names of the entries."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rules.battlescribe import counting
from rules.battlescribe.counting import Amount
from rules.battlescribe.logic import INSTANCE_TESTS, LIMIT, Junction, Query, Test
from rules.battlescribe.nodes import Node
from rules.battlescribe.scopes import counted_in, resolve

GENERAL = {"any": "selection", "unit": "unit", "model": "model", "upgrade": "upgrade"}
BOUNDS = {
    "lessThan": "fewer than",
    "greaterThan": "more than",
    "equalTo": "exactly",
    "notEqualTo": "other than",
    "atLeast": "at least",
    "atMost": "at most",
}
OPPOSITES = {
    "lessThan": "atLeast",
    "atLeast": "lessThan",
    "greaterThan": "atMost",
    "atMost": "greaterThan",
    "equalTo": "notEqualTo",
    "notEqualTo": "equalTo",
}
MAX_LISTED = 4


def figure(value: Amount) -> str:
    return f"{Decimal(value):,.2f}".rstrip("0").rstrip(".")


def plural(noun: str) -> str:
    if not re.search(r"[A-Za-z]$", noun) or re.search(r"(s|nce|craft|ry| (of|with) .*)$", noun):
        return noun
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("ch", "sh", "x")) else "s")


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
    return node.selection.name or node.name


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
        return "missing", "an entry that is missing from the data"
    target = (element.chain or (element,))[-1]
    return target.kind, target.name


def quantity(owner: Node, field: str, tag: str, count: Amount) -> str:
    """Such as “2 Cruisers”, “no Lance”, “1 choice from Weapons” or “750 pts”."""
    kind, name = named(owner, tag)
    shown = figure(count) if count else "no"
    if field not in ("selections", "forces"):
        spent = f"{figure(count)} {cost_name(owner, field)}"
        if tag == "any" or kind == "force":
            return spent
        return f"{spent} of {plural(name) if kind == 'category' else name}"
    if field == "forces":
        noun = "force" if count == 1 else "forces"
        return f"{shown} {noun}" if tag == "any" else f"{shown} {name} {noun}"
    if kind == "category":
        return f"{shown} {name if count == 1 else plural(name)}"
    if kind == "entry":
        times = count > 1 or (count and name[:1].isdigit())
        return f"{shown} × {name}" if times else f"{shown} {name}"
    if kind == "force":
        return f"{shown} {'selection' if count == 1 else 'selections'} in a force of {name}"
    noun = "choice" if count == 1 else "choices"
    return f"{shown} {noun} {'of' if kind == 'missing' else 'from'} {name}"


def subject(owner: Node, query: Query) -> str:
    """What a query counts: “anything in Cruiser” is better said as “Cruisers”."""
    if query.child in ("any", "model", "unit"):
        scope = counted_in(owner, query.scope)
        if scope and scope.kind == "slot" and scope.primary:
            return scope.primary
    return query.child


def counted(owner: Node, query: Query, count: Amount) -> str:
    if query.field.startswith(LIMIT):
        return f"{figure(count)} {cost_name(owner, query.field)}"
    return quantity(owner, query.field, subject(owner, query), count)


def standing(owner: Node, query: Query) -> str:
    """What the list has of the thing that a query counts."""
    found = counting.measure(owner, query)
    if query.percent:
        return f"you have {figure(found)}%"
    if not query.field.startswith(LIMIT):
        return f"you have {counted(owner, query, found)}"
    if found < 0:
        return f"the list has no {cost_name(owner, query.field)} limit"
    return f"the list's limit is {counted(owner, query, found)}"


def is_moot(owner: Node, test: Test) -> bool:
    """Whether a test is about something that the data lacks, so that it never changes."""
    if not isinstance(test, Query) or test.field.startswith(LIMIT):
        return False
    return named(owner, test.child)[0] == "missing"


def clause(owner: Node, test: Test, truth: bool = True, actual: bool = False) -> str:
    """Says that a test holds or fails. With `actual`, only the parts that now do so."""
    if isinstance(test, Query):
        if test.type in INSTANCE_TESTS:
            return _instance(owner, test, truth == (test.type == "instanceOf"))
        return _comparison(owner, test, test.type if truth else OPPOSITES.get(test.type, ""))
    if test.type == "count":
        inner = listed([clause(owner, t) for t in test.tests], "and")
        return f"{'the right' if truth else 'the wrong'} number of these hold: {inner}"
    truth = truth != (test.type == "not")
    tests = [t for t in test.tests if not actual or counting.holds(owner, t) == truth]
    word = "and" if actual or (test.type == "or") != truth else "or"
    return clauses(owner, tests, word, truth, actual)


def clauses(
    owner: Node, tests: Sequence[Test], word: str, truth: bool = True, actual: bool = False
) -> str:
    """Joins tests by “and” or “or”. A group that is joined the other way goes in brackets."""
    # A test of something that the data lacks is left out where it cannot tip the balance.
    idle = truth == (word == "and")
    tests = [t for t in tests if not is_moot(owner, t) or counting.holds(owner, t) != idle] or tests
    parts = []
    for test in tests:
        words = clause(owner, test, truth, actual)
        if len(tests) > 1 and not actual and isinstance(test, Junction) and len(test.tests) > 1:
            either = (test.type == "or") == (truth != (test.type == "not"))
            words = words if either == (word == "or") else f"({words})"
        parts.append(words)
    return joined(list(filter(None, parts)), word)


def joined(parts: list[str], word: str) -> str:
    """Joins clauses, and says an opening that they all share only once."""
    if all(part.startswith("you have ") for part in parts) and parts:
        return "you have " + listed([part.removeprefix("you have ") for part in parts], word)
    openings = [re.match(r"[^(]*? (is not|is|has no|has) ", part) for part in parts]
    shared = {found[0] if found else "" for found in openings}
    if len({opening.removesuffix("no ") for opening in shared}) == 1 < len(shared):
        shared = {min(shared)}
    if len(shared) != 1 or len(parts) < 2:
        return listed(parts, word)
    opening = shared.pop()
    if opening.endswith((" not ", " no ")):
        if word == "or":
            return listed(parts, word)
        word = "or"
    return opening + listed([part.removeprefix(opening) for part in parts], word)


def _instance(owner: Node, query: Query, truth: bool) -> str:
    verb, name = "is" if truth else "is not", named(owner, query.child)[1]
    if query.scope == "ancestor":
        return f"it {verb} part of {name}"
    if query.scope in ("force", "primary-catalogue"):
        return f"the {'force' if query.scope == 'force' else 'catalogue'} {verb} {name}"
    scope = resolve(owner, query.scope)
    if scope and scope.kind == "slot":
        what = plural(named(owner, scope.primary)[1])
        return f"{place(scope)} has {'' if truth else 'no '}{what}"
    where = place(scope) if scope else named(owner, query.scope)[1]
    return f"{where} {verb} {name}"


def _comparison(owner: Node, query: Query, kind: str) -> str:
    bound, value = BOUNDS.get(kind, "exactly"), query.value
    if query.field.startswith(LIMIT) and not query.percent:
        return (
            f"the list's limit is {bound.replace('fewer', 'less')} {counted(owner, query, value)}"
        )
    scope = counted_in(owner, query.scope)
    where = place(scope) if scope else named(owner, query.scope)[1]
    if query.percent:
        return f"{where} has {bound} {figure(value)}% {named(owner, query.child)[1]}"
    test: tuple[str, Amount] = (kind, value)
    if test in (("lessThan", 1), ("equalTo", 0), ("atMost", 0)):
        return f"{where} has {counted(owner, query, 0)}"
    if test in (("greaterThan", 0), ("notEqualTo", 0)) and query.field == "selections":
        return f"{where} has at least {counted(owner, query, 1)}"
    if test == ("notEqualTo", 1) and not counting.measure(owner, query):
        return f"{where} has {counted(owner, query, 0)}"
    if query.field not in ("selections", "forces"):
        bound = bound.replace("fewer", "less")
    return f"{where} has {bound} {counted(owner, query, value)}"
