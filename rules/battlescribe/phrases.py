"""Puts queries and conditions into words, by the names of the entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules.battlescribe import queries
from rules.battlescribe.logic import (
    ALWAYS,
    INSTANCE_TESTS,
    LIMIT,
    Junction,
    LocalGroup,
    Query,
    Test,
)
from rules.battlescribe.nodes import Node
from rules.battlescribe.queries import Amount
from rules.battlescribe.scopes import counted_in, resolve

GENERAL = {"any": "selection", "unit": "unit", "model": "model", "upgrade": "upgrade"}
#: The fields that count things. Any other field is a cost.
COUNTS = ("selections", "forces")
COUNT_BOUNDS = {
    "lessThan": "fewer than",
    "greaterThan": "more than",
    "equalTo": "exactly",
    "notEqualTo": "other than",
    "atLeast": "at least",
    "atMost": "at most",
}
COST_BOUNDS = {**COUNT_BOUNDS, "lessThan": "less than"}
OPPOSITES = {
    "lessThan": "atLeast",
    "atLeast": "lessThan",
    "greaterThan": "atMost",
    "atMost": "greaterThan",
    "equalTo": "notEqualTo",
    "notEqualTo": "equalTo",
}
MAX_LISTED = 4
#: A force whose name has none of these words, such as “Standard”, does not read as a force.
FORCE_WORDS = re.compile(r"force|fleet|list|army|detachment|roster|team|regiment|group", re.I)
ABBREVIATION = re.compile(r"[A-Z]{1,4}")


@dataclass(frozen=True)
class Clause:
    """A statement such as “Fleet has no Tender”, kept in parts so that several can be merged."""

    #: The subject and the verb. Empty if the clause cannot share them with another.
    opening: str
    rest: str
    #: "no", "not" or empty.
    negation: str = ""

    @property
    def predicate(self) -> str:
        return f"{self.negation} {self.rest}" if self.negation else self.rest

    def __str__(self) -> str:
        return f"{self.opening} {self.predicate}" if self.opening else self.predicate

    def __bool__(self) -> bool:
        return bool(self.opening or self.rest)


def figure(value: Amount) -> str:
    return f"{Decimal(value):,.2f}".rstrip("0").rstrip(".")


def plural(noun: str) -> str:
    if not re.search(r"[A-Za-z]$", noun) or re.search(r"(s|nce|craft|ry| (of|with) .*)$", noun):
        return noun
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("ch", "sh", "x")) else "s")


def singular(name: str) -> str:
    """What follows “1” for a category, which the data may name in the plural."""
    head, of, rest = name.partition(" of ")
    if re.search(r"[a-z][b-df-hj-np-rtv-z]s$", head) and not re.search(r"[,&/]| and | or ", head):
        return head[:-1] + of + rest
    # Spelling does not tell “Frigates” from “Heroes” or “Astartes”.
    return f"choice from {name}" if _looks_plural(head) else name


def _looks_plural(name: str) -> bool:
    return bool(re.search(r"[^aiosu']s$", name, re.I))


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
    noun = _noun(owner, field, tag, count)
    if not count and field in COUNTS:
        return f"no {noun}"
    # An entry's name has no plural, and may itself be one or begin with a number.
    kind, name = named(owner, tag)
    awkward = count > 1 or name[:1].isdigit() or _looks_plural(name)
    times = field == "selections" and kind == "entry" and awkward
    return f"{figure(count)}{' ×' if times else ''} {noun}"


def _noun(owner: Node, field: str, tag: str, count: Amount) -> str:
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
    return quantity(owner, query.field, subject(owner, query), count) + _which(owner, query)


def _which(owner: Node, query: Query) -> str:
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
        return _noun(owner, repeat.field, subject(owner, repeat), 1) + _which(owner, repeat)
    return counted(owner, repeat, repeat.value)


def standing(owner: Node, query: Query) -> Clause:
    """Says how much the list has of the thing that a query counts."""
    found = queries.measure(owner, query)
    if query.percent:
        return Clause("you have", f"{figure(found)}%")
    if not query.field.startswith(LIMIT):
        return Clause("you have", counted(owner, query, found))
    if found < 0:
        return Clause("the list has", f"{cost_name(owner, query.field)} limit", "no")
    return Clause("the list's limit is", counted(owner, query, found))


def is_moot(owner: Node, test: Test) -> bool:
    """Whether a test is about something that the data lacks, so that it never changes."""
    if not isinstance(test, Query) or test.field.startswith(LIMIT):
        return False
    return named(owner, test.child)[0] == "missing"


def is_locked(owner: Node, field: str) -> bool:
    """Whether the field is a limit of the list that the player cannot change."""
    return field.startswith(LIMIT) and field.removeprefix(LIMIT) in owner.state.locked


def asks_of_lock(owner: Node, test: Test) -> bool:
    """Whether putting the test into words would name a limit that the player cannot change."""
    if isinstance(test, Query):
        return not test.percent and is_locked(owner, test.field)
    return any(asks_of_lock(owner, inner) for inner in test.tests)


def undoing(owner: Node, tests: Sequence[Test]) -> Clause:
    """Says what the player can do so that the tests do not all hold. Empty if nothing."""
    return clauses(owner, [t for t in tests if not asks_of_lock(owner, t)], "or", truth=False)


def clause(owner: Node, test: Test, truth: bool = True, actual: bool = False) -> Clause:
    """Says that a test holds or, without `truth`, that it fails.

    With `actual`, a condition group names only those of its tests that now hold (or fail).
    """
    if isinstance(test, Query):
        if test.type in INSTANCE_TESTS:
            return _instance(owner, test, truth == (test.type == "instanceOf"))
        if test.type == ALWAYS:
            return standing(owner, test) if actual else Clause("", "")
        return _comparison(owner, test, test.type if truth else OPPOSITES.get(test.type, ""))
    if test.type == "count":
        inner = listed([str(clause(owner, t)) for t in test.tests], "and")
        return Clause("", f"{'the right' if truth else 'the wrong'} number of these hold: {inner}")
    truth = truth != (test.type == "not")
    tests = [t for t in test.tests if not actual or queries.holds(owner, t) == truth]
    word = "and" if actual or (test.type == "or") != truth else "or"
    return clauses(owner, tests, word, truth, actual)


def clauses(
    owner: Node, tests: Sequence[Test], word: str, truth: bool = True, actual: bool = False
) -> Clause:
    """Joins tests by “and” or “or”. A group that is joined the other way goes in brackets."""
    # A test of something that the data lacks is left out, unless it decides the outcome.
    idle = truth == (word == "and")
    tests = [t for t in tests if not is_moot(owner, t) or queries.holds(owner, t) != idle] or tests
    parts = []
    for test in tests:
        part = clause(owner, test, truth, actual)
        if len(tests) > 1 and not actual and isinstance(test, Junction) and len(test.tests) > 1:
            either = (test.type == "or") == (truth != (test.type == "not"))
            part = part if either == (word == "or") else Clause("", f"({part})")
        parts.append(part)
    return joined(parts, word)


def joined(parts: list[Clause], word: str) -> Clause:
    """Joins clauses by “and” or “or”, and says an opening that they all share only once."""
    parts = list(filter(None, parts))
    if len(parts) == 1:
        return parts[0]
    openings, negations = {part.opening for part in parts}, {part.negation for part in parts}
    if len(openings) == 1:
        opening = parts[0].opening
        if "not" not in negations and "" in negations:
            # “It has a Lance and no Torpedoes”.
            return Clause(opening, listed([part.predicate for part in parts], word))
        if len(negations) == 1 and word == "and":
            # “It has no Lance and it has no Torpedoes” is “it has no Lance or Torpedoes”.
            return Clause(opening, listed([part.rest for part in parts], "or"), parts[0].negation)
    return Clause("", listed([str(part) for part in parts], word))


def _instance(owner: Node, query: Query, truth: bool) -> Clause:
    negation, name = "" if truth else "not", named(owner, query.child)[1]
    if query.scope == "ancestor":
        return Clause("it is", f"part of {name}", negation)
    if query.scope in ("force", "primary-catalogue"):
        return Clause(
            f"the {'force' if query.scope == 'force' else 'catalogue'} is", name, negation
        )
    scope = resolve(owner, query.scope)
    if scope and scope.kind == "slot":
        what = plural(named(owner, scope.primary)[1])
        return Clause(f"{place(scope)} has", what, "" if truth else "no")
    where = place(scope) if scope else named(owner, query.scope)[1]
    return Clause(f"{where} is", name, negation)


def _comparison(owner: Node, query: Query, kind: str) -> Clause:
    is_count = query.field in COUNTS
    bound = (COUNT_BOUNDS if is_count or query.percent else COST_BOUNDS).get(kind, "exactly")
    value = query.value
    if query.field.startswith(LIMIT) and not query.percent:
        return Clause("the list's limit is", f"{bound} {counted(owner, query, value)}")
    scope = counted_in(owner, query.scope)
    opening = f"{place(scope) if scope else named(owner, query.scope)[1]} has"
    if query.percent:
        return Clause(opening, f"{bound} {figure(value)}% {named(owner, query.child)[1]}")
    test: tuple[str, Amount] = (kind, value)
    if test in (("lessThan", 1), ("equalTo", 0), ("atMost", 0)) or (
        test == ("notEqualTo", 1) and not queries.measure(owner, query)
    ):
        if is_count:
            noun = _noun(owner, query.field, subject(owner, query), 0)
            return Clause(opening, noun + _which(owner, query), "no")
        return Clause(opening, counted(owner, query, 0))
    what, name = named(owner, query.child)
    if is_count and what == "force" and test in (("greaterThan", 0), ("atLeast", 1)):
        return Clause(opening, f"a “{name}” force")
    if test in (("greaterThan", 0), ("notEqualTo", 0)) and query.field == "selections":
        return Clause(opening, f"at least {counted(owner, query, 1)}")
    return Clause(opening, f"{bound} {counted(owner, query, value)}")
