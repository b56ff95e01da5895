"""The integer program for one list: its unknowns, its rules, and the way back to a roster."""

import itertools
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.engine import edits
from rules.engine.advice import Step, Suggestion, Wishes
from rules.engine.adviser.candidates import Candidate, faults, judges_whole_list, trial_force
from rules.engine.adviser.protocol import AdvisedList
from rules.engine.force import Pick
from rules.engine.miniatures import Stock
from rules.engine.plan import Plan, family
from rules.engine.program import Program
from rules.engine.roster import Roster, Selection, walk
from rules.engine.rule import Budget, Rule
from rules.engine.verdict import joined

MOST_OF_ONE = 200
NODES = 2_000
SECONDS = 8


class Model:
    def __init__(
        self,
        evaluation: AdvisedList,
        candidates: Sequence[Candidate],
        wishes: Wishes,
        keep_all: bool,
    ) -> None:
        self.evaluation, self.deadline = evaluation, time.monotonic() + SECONDS
        force = trial_force(evaluation, [candidate.selection for candidate in candidates])
        self.plan, broken = Plan(force), faults(evaluation, force)
        #: By variable: additions and alterations, and removals from the list.
        self.changes: dict[int, tuple[Candidate, Pick]] = {}
        self.removals: dict[int, Candidate] = {}
        self._forbid({}, broken.get("", []), floor=1)
        copies_of: dict[str, dict[int, float]] = {}
        for candidate in candidates:
            origin, key = candidate.origin, candidate.selection.id
            if key in broken and (origin is None or candidate.change):
                continue
            variable = self.plan.integer(high=origin.count if origin else MOST_OF_ONE)
            if pick := force.pick.get(key):
                self.plan.copies[pick] = variable
            if origin:
                copies_of.setdefault(origin.id, {})[variable] = 1
            if origin and not candidate.change:
                self._forbid({variable: 1}, broken.get(key, []))
                self._removable(candidate, origin, copies_of[origin.id], keep_all, wishes)
            elif pick:
                self.changes[variable] = candidate, pick
        for rule in force.rules_of(Rule):
            if judges_whole_list(rule) and (rule.binding or isinstance(rule, Budget)):
                self.plan.tag = rule.row.name
                rule.constrain(self.plan)
        if wishes.stock is not None:
            self._keep_to(wishes.stock)

    def solve(self, program: Program, gap: float = 0) -> list[int] | None:
        return program.solve(gap, NODES, max(self.deadline - time.monotonic(), 0.001))

    def conflict(self) -> tuple[str, ...]:
        """For a program with no solution: a minimal set of tags whose rows cannot all hold."""
        trial = self.plan.minimising({})
        tags = list(dict.fromkeys(row.tag for row in trial.rows if row.tag))

        def needed(kept: list[str], doubtful: list[str]) -> list[str]:
            """Halves the search, so that a long list takes few solves."""
            trial.rows = [row for row in self.plan.rows if not row.tag or row.tag in kept]
            if self.solve(trial) is None:
                return []
            if len(doubtful) <= 1:
                return doubtful
            first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
            from_second = needed(kept + first, second)
            return needed(kept + from_second, first) + from_second

        return tuple(needed([], tags))

    def suggestion(self, solution: Sequence[int]) -> Suggestion | None:
        """The list that the values stand for, if the ordinary evaluator finds it legal."""
        before = self.evaluation.force.roster
        roster, steps = before, []
        for variable, (candidate, pick) in self.changes.items():
            if count := solution[variable]:
                new, origin = replace(candidate.selection, count=count), candidate.origin
                if origin is None:
                    roster = edits.add(roster, None, new, stack=True)
                    steps.append(Step("add", count, self._label(pick), candidate.selection))
                    continue
                left = replace(origin, count=edits.get(roster, origin.id).count - count)
                parts = [left, new] if left.count else [replace(new, id=origin.id)]
                roster = edits.substitute(roster, origin.id, parts)
                what = f"{pick.label}: {candidate.change}"
                steps.append(Step("change", count, what, candidate.selection))
        for variable, candidate in self.removals.items():
            if (count := solution[variable]) and candidate.origin:
                roster = edits.count_by(roster, candidate.origin.id, -count)
                steps.insert(0, Step("remove", count, self._title(candidate), candidate.selection))
        roster = _with_stable_ids(roster, before)
        verdict = self.evaluation.verdict_of(roster)
        return Suggestion(roster, verdict, tuple(steps)) if verdict.legal else None

    def _label(self, pick: Pick) -> str:
        logic, faction = self.evaluation.logic, pick.entry.faction
        foreign = faction and faction not in self.evaluation.force.settings.values()
        detail = joined(logic.details(pick))
        asides = (pick.entry.level, detail, logic.heading(pick) if foreign else "")
        aside = ", ".join(filter(None, asides))
        return f"{pick.label} ({aside})" if aside else pick.label

    def _title(self, candidate: Candidate) -> str:
        pick = self.plan.force.pick.get(candidate.selection.id)
        return self._label(pick) if pick else candidate.selection.entry

    def _forbid(self, terms: Mapping[int, float], reasons: list[str], floor: int = 0) -> None:
        for reason in reasons:
            self.plan.tag = reason
            self.plan.at_most(terms, -floor)

    def _removable(
        self,
        candidate: Candidate,
        origin: Selection,
        copies: dict[int, float],
        keep_all: bool,
        wishes: Wishes,
    ) -> None:
        """Require kept + altered + removed = the count. The caller adds to `copies` later."""
        self.plan.tag = ""
        copies[removed := self.plan.integer(high=origin.count)] = 1
        self.plan.at_least(copies, origin.count)
        self.plan.at_most(copies, origin.count)
        self.removals[removed] = candidate
        if keep_all:
            self._forbid({removed: 1}, ["Keeping what is in the list"])
        elif not wishes.pins.isdisjoint(selection.id for selection in walk([origin])):
            self._forbid({removed: 1}, [f"Your pin on {self._title(candidate)}"])

    def _keep_to(self, stock: Stock) -> None:
        """Add only what the player has miniatures for. What the list lacks already may stay."""
        plan, logic, have = self.plan, self.evaluation.logic, Counter(stock.owned)
        for entry, count in stock.match(self.evaluation.miniatures()).missing.items():
            have[stock.miniature(entry)] += count
        by_entry: dict[str, dict[int, float]] = {}
        for top, variable in plan.copies.items():
            for pick in filter(logic.miniatures, family(top)):
                terms = by_entry.setdefault(pick.entry.key, {})
                terms[variable] = terms.get(variable, 0) + logic.miniatures(pick) * pick.copies
        needs: dict[str, dict[int, float]] = {}
        for entry, own in by_entry.items():
            terms = needs.setdefault(stock.miniature(entry), {})
            terms |= {variable: terms.get(variable, 0) + n for variable, n in own.items()}
            if stock.owned.get(hull := stock.hull(entry)):
                borrowed = plan.integer(high=stock.owned[hull])
                plan.tag = ""
                plan.at_least({**own, borrowed: -1}, 0)
                terms[borrowed], needs.setdefault(hull, {})[borrowed] = -1, 1
        plan.tag = "Your collection"
        for key, terms in needs.items():
            plan.at_most(terms, have[key])


def _with_stable_ids(roster: Roster, before: Roster) -> Roster:
    """New selections get ids that follow from the list, so that advice is repeatable."""
    old = {selection.id for selection in walk(before.selections)}

    fresh = (key for number in itertools.count(1) if (key := f"new{number}") not in old)

    def renamed(selection: Selection) -> Selection:
        key = selection.id if selection.id in old else next(fresh)
        return replace(selection, id=key, selections=tuple(map(renamed, selection.selections)))

    return replace(roster, selections=tuple(map(renamed, roster.selections)))
