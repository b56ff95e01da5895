"""Rows of one rule set that cannot both apply to a list.

A rule set with such rows cannot be published. One that is published already must still open, so
its lists get a warning instead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from rules.engine.catalogue import Catalogue, Constraint
from rules.engine.limits import Refused
from rules.engine.rule import Rule, build
from rules.engine.verdict import Problem


@dataclass(frozen=True)
class Conflict:
    first: Constraint
    second: Constraint

    def __str__(self) -> str:
        first, second = (f"“{row.name}” ({row.key})" for row in (self.first, self.second))
        return f"The rules {first} and {second} cannot both apply to one list."

    @property
    def problem(self) -> Problem:
        remedy = "Only one is used. Ask an organiser to publish a version without the other."
        return Problem("conflicting-rules", "warning", str(self), remedy)


def find_conflicts(rules: Sequence[Rule], catalogue: Catalogue) -> Iterator[Conflict]:
    by_kind: dict[str, list[Rule]] = {}
    for rule in rules:
        by_kind.setdefault(rule.kind, []).append(rule)
    for same_kind in by_kind.values():
        for one, other in combinations(same_kind, 2):
            if one.contradicts(other, catalogue) and _may_coincide(one.row, other.row):
                yield Conflict(one.row, other.row)


def refuse_conflicts(catalogue: Catalogue) -> None:
    for conflict in find_conflicts([build(row) for row in catalogue.constraints], catalogue):
        raise Refused(f"{conflict} Remove one, or put them in force under different settings.")
    for entry in catalogue.entries:
        used = catalogue.options_of[entry.key]
        for option in catalogue.options:
            if option.match and option.match.covers(entry) and option != used[option.key]:
                raise Refused(
                    f"The options “{option.label}” and “{used[option.key].label}” of {entry.name} "
                    f"have the same key, {option.key}. Remove one, or apply it to other units."
                )


def _may_coincide(one: Constraint, other: Constraint) -> bool:
    """Whether some settings might put both rows in force."""
    allowed = {key: set(values) for key, values in one.when.items()}
    for key, values in other.when.items():
        allowed[key] = allowed.get(key, set(values)) & set(values)
    always_excepted = any(
        all(key in allowed and allowed[key] <= set(values) for key, values in row.unless.items())
        for row in (one, other)
        if row.unless
    )
    return all(allowed.values()) and not always_excepted
