"""The adviser's searches: the fewest changes that mend a list, and ways to fill it up."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from rules.engine import edits
from rules.engine.advice import Advice, Suggestion, Wishes
from rules.engine.adviser import candidates
from rules.engine.adviser.model import Model
from rules.engine.adviser.protocol import AdvisedList
from rules.engine.limits import Refused
from rules.engine.program import Program, Unsolved
from rules.engine.text import listed

WANTED = 3
TRIES = 5
#: The solver stops within this fraction of the best score, which is only a rough preference.
NEAR_ENOUGH = 0.06
MOST_EXCESS = 1_000_000
TOO_HARD = "This list is too large for the adviser to settle in time."


class CatalogueAdviser:
    finishes = True

    def __init__(self, evaluation: AdvisedList) -> None:
        self.evaluation = evaluation

    @property
    def leans(self) -> Mapping[str, str]:
        return self.evaluation.logic.leans

    def mend(self, wishes: Wishes) -> Advice:
        evaluation = self.evaluation
        if evaluation.verdict.legal:
            return Advice(reason="The list is legal already.")
        pool = [
            *candidates.existing(evaluation),
            *candidates.altered(evaluation, wishes.pins),
            *candidates.additions(evaluation, wishes.designs),
        ]
        return _advise(Model(evaluation, pool, wishes, keep_all=False), self._smallest)

    def finish(self, wishes: Wishes) -> Advice:
        evaluation = self.evaluation
        if wishes.lean and wishes.lean not in self.leans:
            raise Refused(f"The lean must be {listed(self.leans, 'or')}.")
        pool = [*candidates.existing(evaluation), *candidates.additions(evaluation, wishes.designs)]
        model = Model(evaluation, pool, wishes, keep_all=True)
        return _advise(model, lambda model: self._fullest(model, wishes.lean))

    def _smallest(self, model: Model) -> Iterator[list[int]]:
        """A step adds, removes or alters one purchase. Each answer has the fewest steps."""
        steps = dict.fromkeys((*model.removals, *model.changes), 1.0)
        if (first := model.solve(model.plan.minimising(steps))) is None:
            return
        # Break ties: prefer altering to removing, small removals, and large additions.
        taste = {
            v: -self._appeal(model, v, "") for v, (c, _) in model.changes.items() if not c.origin
        }
        for variable, candidate in model.removals.items():
            pick = model.plan.force.pick.get(candidate.selection.id)
            taste[variable] = 1 + (self.evaluation.tally.share_of(pick) if pick else 0)
        program = model.plan.minimising(taste)
        program.at_most(steps, sum(first[variable] for variable in steps))
        while (solution := model.solve(program, gap=0.02)) is not None:
            yield solution
            used = {variable: solution[variable] for variable in steps if solution[variable]}
            _differ_from(program, used)
            for variable in used:
                program.costs[variable] += 0.5

    def _fullest(self, model: Model, lean: str) -> Iterator[list[int]]:
        used = Counter[str]()
        self._keep_proportions(model, lean)
        for attempt in range(TRIES):
            program = model.plan.minimising({})
            for variable, (_, pick) in model.changes.items():
                appeal = self._appeal(model, variable, lean, attempt) * 0.6 ** used[pick.entry.key]
                if appeal <= 0:
                    program.bounds[variable] = (0, 0)
                    continue
                # The first few of a kind count for more, which makes for a mixed list.
                few = program.integer(
                    high=self.evaluation.logic.usual_number(pick), cost=-0.45 * appeal
                )
                program.at_most({few: 1, variable: -1}, 0)
                program.costs[variable] = -0.55 * appeal
            if (solution := model.solve(program, NEAR_ENOUGH)) is None:
                return
            # A near-best solution may leave points unspent, so add until nothing more can be added.
            fuller: list[int] | None = solution
            while fuller is not None:
                solution = fuller
                for variable in model.changes:
                    program.bounds[variable] = (solution[variable], program.bounds[variable][1])
                bought = sum(solution[variable] for variable in model.changes)
                program.at_least(dict.fromkeys(model.changes, 1), bought + 1)
                fuller = model.solve(program, NEAR_ENOUGH)
            yield solution
            used.update({pick.entry.key for v, (_, pick) in model.changes.items() if solution[v]})

    def _keep_proportions(self, model: Model, lean: str) -> None:
        """Hold the list to the game's proportions, as nearly as the rules and its content allow."""
        plan, excesses = model.plan, []
        plan.tag = ""
        for terms, most in self.evaluation.logic.proportions(plan, lean):
            excesses.append(excess := plan.integer(high=MOST_EXCESS))
            plan.at_most({**terms, excess: -1}, most)
        if excesses and (nearest := model.solve(plan.minimising(dict.fromkeys(excesses, 1)))):
            for excess in excesses:
                plan.bounds[excess] = (0, nearest[excess])

    def _appeal(self, model: Model, variable: int, lean: str, attempt: int = 0) -> float:
        pick = model.changes[variable][1]
        share = self.evaluation.tally.share_of(pick)
        whim = 0.9 + zlib.crc32(f"{attempt} {pick.entry.key}".encode()) % 200 / 1000
        return self.evaluation.logic.appeal(pick, share, lean) * whim if share > 0 else 0


def _advise(model: Model, solutions: Callable[[Model], Iterator[list[int]]]) -> Advice:
    found: list[Suggestion] = []
    solved = False
    try:
        for _, solution in zip(range(TRIES), solutions(model), strict=False):
            solved, suggestion = True, model.suggestion(solution)
            if suggestion and not suggestion.steps:
                return Advice(reason="Nothing more can be added.")
            if suggestion and all(_distinct(suggestion, other) for other in found):
                found.append(suggestion)
            if len(found) == WANTED:
                break
        if not solved:
            return Advice(reason="These cannot all be met:", conflict=model.conflict())
    except Unsolved:
        return Advice(tuple(found), "" if found else TOO_HARD)
    return Advice(tuple(found), "" if found else "No legal list was found under these rules.")


def _distinct(one: Suggestion, other: Suggestion) -> bool:
    """They differ; and if they only add, they share at most two thirds of what they add."""
    ours, theirs = (Counter[tuple[str, str]]() for _ in range(2))
    for steps, suggestion in ((ours, one), (theirs, other)):
        for step in suggestion.steps:
            steps[step.action, repr(edits.shape(step.selection))] += step.count
    only_adds = all(action == "add" for action, _ in ours)
    shared, longer = (ours & theirs).total(), max(ours.total(), theirs.total())
    return ours != theirs and (not only_adds or 3 * shared <= 2 * longer)


def _differ_from(program: Program, used: Mapping[int, int]) -> None:
    """With the number of steps fixed, any other answer takes one of these steps less often."""
    flags = {variable: program.integer(high=1) for variable in used}
    for variable, flag in flags.items():
        most = program.bounds[variable][1]
        program.at_most({variable: 1, flag: most}, used[variable] - 1 + most)
    program.at_least(dict.fromkeys(flags.values(), 1), 1)
