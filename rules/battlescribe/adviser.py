"""Mends a list by a bounded search of small repairs, each checked by the evaluator."""

import heapq
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, Protocol

from rules.battlescribe.repairs import Repairs
from rules.battlescribe.tree import Tree
from rules.engine import edits
from rules.engine.advice import Advice, Step, Suggestion, Wishes
from rules.engine.limits import Refused
from rules.engine.roster import Roster, walk
from rules.engine.verdict import Verdict

WANTED = 3
#: The search ends after this many lists, or this many seconds of its thread's time.
MOST_LISTS, MOST_SECONDS = 600, 8
#: Once there is a suggestion, this many more lists are tried for others.
MORE_LISTS = 25
#: A drastic repair counts as this many errors, so that gentler ones are followed first.
PENALTY = 4


class Evaluated(Protocol):
    roster: Roster
    tree: Tree

    @property
    def verdict(self) -> Verdict: ...


class Attempt(NamedTuple):
    """The nearest to legal sorts first."""

    distance: float
    changes: int
    number: int
    evaluated: Evaluated
    steps: tuple[Step, ...]
    #: What its drastic repairs have added to the distance.
    penalty: int = 0


class BattleScribeAdviser:
    leans: Mapping[str, str] = {}
    finishes = False

    def __init__(self, start: Evaluated, evaluate: Callable[[Roster], Evaluated]) -> None:
        self.start, self.evaluate = start, evaluate

    def finish(self, wishes: Wishes) -> Advice:
        raise Refused("The adviser can mend a list of this game, but cannot finish one.")

    def mend(self, wishes: Wishes) -> Advice:
        if self.start.verdict.legal:
            return Advice(reason="The list is legal already.")
        roster = self.start.roster
        pins = [one for one in walk(roster.selections) if one.id in wishes.pins]
        pinned = {one.id for one in walk(pins)}
        holders = {one.id for pin in pins for one in edits.ancestors(roster, pin.id)}
        deadline, most = time.thread_time() + MOST_SECONDS, MOST_LISTS
        pending = [Attempt(_distance(self.start), 0, 0, self.start, ())]
        nearest, seen = pending[0], {_shape(roster)}
        found: dict[frozenset[str], tuple[int, Suggestion]] = {}
        while pending and len(seen) < most:
            enough = len(found) >= WANTED and pending[0].penalty >= min(
                p for p, _ in found.values()
            )
            if enough or time.thread_time() > deadline:
                break
            attempt = heapq.heappop(pending)
            nearest, now = min(nearest, attempt), attempt.evaluated
            # Taking out what the search has put in would only go round in circles.
            added = {step.selection.id for step in attempt.steps if step.action == "add"}
            added |= {one.id for key in added for one in edits.ancestors(now.roster, key)}
            repairs = Repairs(now.roster, now.tree, pinned, holders | added)
            for changed, step, drastic in repairs.of(now.verdict.errors):
                if (shape := _shape(changed)) in seen:
                    continue
                seen.add(shape)
                after, steps = self.evaluate(changed), (*attempt.steps, step)
                penalty = attempt.penalty + PENALTY * drastic
                if after.verdict.legal:
                    steps = _merged(steps)
                    suggestion = Suggestion(changed, after.verdict, steps)
                    found[frozenset(map(str, steps))] = penalty, suggestion
                    if not penalty:
                        most = min(most, len(seen) + MORE_LISTS)
                else:
                    distance = _distance(after) + penalty
                    further = Attempt(distance, len(steps), len(seen), after, steps, penalty)
                    heapq.heappush(pending, further)
            # Each holds a whole evaluated list, and the search never gets to the worst.
            pending = heapq.nsmallest(MORE_LISTS, pending)
        if not found:
            left = nearest.evaluated.verdict.errors[:WANTED]
            return Advice(
                reason="No small changes were found that put this right:",
                conflict=tuple(problem.message for problem in left),
            )
        needed = (one for key, one in found.items() if not any(other < key for other in found))
        best = sorted(needed, key=lambda pair: (pair[0], len(pair[1].steps)))
        return Advice(tuple(suggestion for _, suggestion in best[:WANTED]))


def _distance(evaluated: Evaluated) -> float:
    """The number of errors, with a fraction more for each by how far it misses its limit."""
    tree = evaluated.tree
    gaps = [abs(f.reading.found - f.reading.limit) for f in tree.faults if f.reading]
    gaps += [tree.totals[k] - n for k, n in tree.limits.items() if tree.totals.get(k, 0) > n]
    return len(evaluated.verdict.errors) + sum(float(gap / (gap + 1)) for gap in gaps)


def _shape(roster: Roster) -> int:
    return hash(repr([(one.count, edits.shape(one)) for one in roster.selections]))


def _merged(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    found: dict[tuple[str, str], Step] = {}
    for step in steps:
        earlier = found.get((step.action, step.what))
        count = step.count + (earlier.count if earlier else 0)
        found[step.action, step.what] = replace(step, count=count)
    return tuple(found.values())
