"""Puts conditions into words, and joins them into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.battlescribe import queries
from rules.battlescribe.logic import ALWAYS, INSTANCE_TESTS, LIMIT, Junction, Query, Test
from rules.battlescribe.nodes import Node
from rules.battlescribe.nouns import plural
from rules.battlescribe.phrases import (
    COUNTS,
    cost_name,
    counted,
    figure,
    listed,
    named,
    narrowing,
    noun_of,
    place,
    subject,
)
from rules.battlescribe.queries import Amount
from rules.battlescribe.scopes import counted_in, resolve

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
    return joined_tests(owner, [t for t in tests if not asks_of_lock(owner, t)], "or", truth=False)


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
    return joined_tests(owner, tests, word, truth, actual)


def joined_tests(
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
            noun = noun_of(owner, query.field, subject(owner, query), 0)
            return Clause(opening, noun + narrowing(owner, query), "no")
        return Clause(opening, counted(owner, query, 0))
    what, name = named(owner, query.child)
    if is_count and what == "force" and test in (("greaterThan", 0), ("atLeast", 1)):
        return Clause(opening, f"a “{name}” force")
    if test in (("greaterThan", 0), ("notEqualTo", 0)) and query.field == "selections":
        return Clause(opening, f"at least {counted(owner, query, 1)}")
    return Clause(opening, f"{bound} {counted(owner, query, value)}")
