"""Constraints, conditions, repeats and modifiers, compiled from their elements."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from rules.battlescribe.values import ONE, Raw, flag, items, number, text

COMPARISONS = {
    "lessThan": operator.lt,
    "greaterThan": operator.gt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "atLeast": operator.ge,
    "atMost": operator.le,
}
INSTANCE_TESTS = ("instanceOf", "notInstanceOf")
BEFORE = "before"
#: The type of a local condition group that tests nothing, and only repeats its modifier.
ALWAYS = "always"
#: The start of a field that reads the list's limit on a cost type.
LIMIT = "limit::"
#: The types of modifier that run after all others, wherever they are written.
LATE = ("floor", "ceil", "replace")
#: New Recruit's scopes that mean the nearest entry of some type, each with its test of a type.
TYPE_SCOPES: dict[str, Callable[[str], bool]] = {
    "unit": lambda entry_type: entry_type == "unit",
    "model": lambda entry_type: entry_type == "model",
    "upgrade": lambda entry_type: entry_type == "upgrade",
    "model-or-unit": lambda entry_type: entry_type in ("model", "unit"),
    "non-upgrade-entry": lambda entry_type: entry_type != "upgrade",
}
#: The scopes that never mean the owner of a query, unless it is a force.
OUTER_SCOPES = ("parent", "force", "roster", "ancestor", "primary-catalogue")
#: Every scope that is a keyword. Any other scope is an id.
SCOPES = {
    *("self", "parent", "force", "roster", "ancestor", "primary-category", "primary-catalogue"),
    *(name + suffix for name in (*TYPE_SCOPES, "root-entry", "group") for suffix in ("", "-self")),
}


class Query:
    """A constraint, a condition or a repeat: what to count, where, and a value to set against."""

    def __init__(self, raw: Raw) -> None:
        self.id = text(raw.get("id"))
        self.type = text(raw.get("type"))
        self.field = text(raw.get("field")) or "selections"
        self.of_limit = self.field.startswith(LIMIT)
        self.scope = text(raw.get("scope")) or "parent"
        self.child = text(raw.get("childId"))
        self.value = number(raw.get("value"))
        self.percent = flag(raw.get("percentValue"))
        self.shared = flag(raw.get("shared"), default=True)
        self.deep = flag(raw.get("includeChildSelections"))
        self.child_forces = flag(raw.get("includeChildForces"))
        self.repeats = number(raw.get("repeats"), ONE)
        self.round_up = flag(raw.get("roundUp"))
        self.negative = flag(raw.get("negative"))
        self.message = text(raw.get("message"))


class LocalGroup(Query):
    """A query that counts only the selections that pass its tests, each judged as `self`."""

    def __init__(self, raw: Raw) -> None:
        super().__init__(raw)
        tests = _tests(raw)
        #: Whether it counts only what comes before its owner in the list.
        self.earlier = any(test.type == BEFORE for test in tests)
        self.tests = tuple(test for test in tests if test.type != BEFORE)
        kinds = (t for t in self.tests if isinstance(t, Query) and t.type == "instanceOf")
        self.child = self.child or next((t.child for t in kinds if t.scope == "self"), "") or "any"


class Association(Query):
    """A link from a selection to partners, which are found as a condition would count them."""

    ATTRIBUTES = frozenset(
        ("id", "name", "comment", "label", "min", "max", "scope", "childId", "childName")
    ) | {"shared", "includeChildSelections", "includeChildForces", "sortIndex"}

    def __init__(self, raw: Raw) -> None:
        super().__init__(raw)
        self._raw = raw
        self.least, most = number(raw.get("min")), number(raw.get("max"), -ONE)
        #: Whether we evaluate all that it says.
        self.is_plain = (
            bool(self.child)
            and self.scope != "ancestor"
            and not 0 <= most < self.least
            and not any(
                raw[key] not in ("", "false", False, []) for key in raw.keys() - self.ATTRIBUTES
            )
        )

    @cached_property
    def widened(self) -> "Association":
        """The same, looking at every depth."""
        wide = dict.fromkeys(("shared", "includeChildSelections", "includeChildForces"), True)
        return Association({**self._raw, **wide})


@dataclass(frozen=True, eq=False)
class Junction:
    """A condition group."""

    type: str
    tests: tuple["Query | Junction", ...]
    least: Decimal = ONE
    most: Decimal = -ONE


Test = Query | Junction


def queries_in(tests: Iterable[Test]) -> Iterator[Query]:
    for test in tests:
        yield from (test,) if isinstance(test, Query) else queries_in(test.tests)


@dataclass(frozen=True)
class Reach:
    """The other nodes that a modifier changes, from New Recruit's `scope` and `affects`."""

    scope: str
    itself: bool
    entries: bool
    forces: bool
    recursive: bool
    filters: tuple[str, ...]
    #: "profiles", "rules", or "" for the selections themselves.
    info: str
    profile_type: str

    @classmethod
    def parse(cls, scope: str, affects: str) -> "Reach":
        steps = [step for step in affects.split(".") if step]
        end = next((n for n, s in enumerate(steps) if s in ("profiles", "rules")), len(steps))
        path = steps[:end]
        entries, forces = "entries" in path or "childs" in path, "forces" in path
        words = ("self", "entries", "childs", "forces", "recursive")
        return cls(
            scope=scope or "self",
            itself="self" in path or not (entries or forces),
            entries=entries,
            forces=forces,
            recursive="recursive" in path,
            filters=tuple(step for step in path if step not in words),
            info="".join(steps[end : end + 1]),
            profile_type=".".join(steps[end + 1 :]),
        )


class Conditional:
    """A modifier or a modifier group, with the conditions and repeats of the groups around it.

    Those are compiled on demand, as a list never asks about most modifiers.
    """

    def __init__(self, raw: Raw, group: "Conditional | None") -> None:
        self._raw, self._group = raw, group

    @cached_property
    def tests(self) -> tuple[Test, ...]:
        return (self._group.tests if self._group else ()) + _tests(self._raw)

    @cached_property
    def repeats(self) -> tuple[tuple[Query, ...], ...]:
        """One tuple for each enclosing modifier group, and one for the modifier itself.

        The repeats within a tuple are added, and those sums are multiplied.
        """
        return (self._group.repeats if self._group else ()) + _repeats(self._raw)


class Modifier(Conditional):
    def __init__(self, raw: Raw, group: Conditional | None) -> None:
        super().__init__(raw, group)
        self.type = text(raw.get("type"))
        self.field = text(raw.get("field"))
        self.text = text(raw.get("value"))
        self.number = number(raw.get("value"))
        self.join = text(raw.get("join", " "))
        self.arg = text(raw.get("arg"))
        self.position = int(number(raw.get("position")))
        self.skip_if_present = text(raw.get("skipIfPresent"))
        scope, affects = text(raw.get("scope")), text(raw.get("affects"))
        elsewhere = scope not in ("", "self") or affects not in ("", "self")
        self.reach = Reach.parse(scope, affects) if elsewhere else None

    @cached_property
    def by_position(self) -> bool:
        """Whether it depends on where its owner stands in the list."""
        return any(isinstance(query, LocalGroup) and query.earlier for query in self.queries)

    @cached_property
    def looks_inward(self) -> bool:
        """Whether it may depend on what its owner holds."""
        return any(query.scope not in OUTER_SCOPES for query in self.queries)

    @cached_property
    def is_claim(self) -> bool:
        """Whether it gives a category only while few enough have it, as to a regiment's leader."""
        return (self.field, self.type) in (
            ("category", "add"),
            ("category", "set-primary"),
        ) and any(
            query.child == self.text and query.type in ("lessThan", "atMost", "equalTo")
            for query in self.queries
        )

    @cached_property
    def queries(self) -> list[Query]:
        """All that it asks about the list."""
        return [*queries_in(self.tests), *(repeat for level in self.repeats for repeat in level)]


def modifiers_of(raw: Raw, group: Conditional | None = None) -> list[Modifier]:
    found = [Modifier(modifier, group) for modifier in items(raw, "modifiers")]
    for inner in items(raw, "modifierGroups"):
        found += modifiers_of(inner, Conditional(inner, group))
    return found


def _tests(raw: Raw) -> tuple[Test, ...]:
    if "conditionGroups" not in raw and "localConditionGroups" not in raw:
        return tuple(map(Query, items(raw, "conditions")))
    groups = (
        Junction(
            text(group.get("type")) or "and",
            _tests(group),
            number(group.get("min"), ONE),
            number(group.get("max"), -ONE),
        )
        for group in items(raw, "conditionGroups")
    )
    local = map(LocalGroup, items(raw, "localConditionGroups"))
    return (*map(Query, items(raw, "conditions")), *local, *groups)


def _repeats(raw: Raw) -> tuple[tuple[Query, ...], ...]:
    """A local condition group repeats only the modifier, or modifier group, that it is right in."""
    if "repeats" not in raw and "localConditionGroups" not in raw:
        return ()
    local = (
        LocalGroup(group)
        for group in items(raw, "localConditionGroups")
        if "repeats" in group and group.get("type") in (ALWAYS, "atLeast", "greaterThan")
    )
    level = (*map(Query, items(raw, "repeats")), *(group for group in local if group.value > 0))
    return (level,) if level else ()
