"""Asking the adviser, and taking its advice."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.collection import stock
from builder.collection.services import counts
from builder.core import jobs
from builder.lists import designs, revisions
from builder.lists.edits import Context, Edit, Result
from builder.lists.evaluation import EvaluatedList
from rules.engine.advice import Advice, Wishes
from rules.engine.limits import Refused, TooLarge
from rules.engine.miniatures import Stock
from rules.engine.roster import Roster, Selection, check_limits, walk

GOALS = ("mend", "finish")
MOST_DESIGNS = 100
MOST_SELECTIONS = 500
STALE = "The list has changed since that was suggested, so nothing was applied."


def natural_goal(evaluated: EvaluatedList) -> str:
    adviser = evaluated.evaluation.adviser()
    if adviser and not adviser.finishes:
        return "mend"
    return "finish" if evaluated.verdict.legal or not evaluated.roster.selections else "mend"


def stock_of(viewer: Viewer, evaluated: EvaluatedList) -> Stock | None:
    game, reference = evaluated.roster.game, evaluated.reference
    return stock.of(reference, game, counts(viewer, game)) if reference else None


def advise(
    viewer: Viewer,
    evaluated: EvaluatedList,
    goal: str,
    *,
    pins: Iterable[str] = (),
    lean: str = "",
    owned_only: bool = False,
) -> Advice:
    if sum(1 for _ in walk(evaluated.roster.selections)) > MOST_SELECTIONS:
        raise TooLarge(f"The adviser takes a list of at most {MOST_SELECTIONS} lines.")
    adviser, game = evaluated.evaluation.adviser(), evaluated.roster.game
    if adviser is None:
        raise Refused(f"There is no adviser for {evaluated.rules_title}.")
    wishes = Wishes(
        pins=frozenset(pins),
        lean=lean,
        stock=stock_of(viewer, evaluated) if owned_only else None,
        designs=tuple(design.selection for design in designs.saved(viewer, game)[:MOST_DESIGNS]),
    )
    for pin in sorted(wishes.pins):
        if evaluated.roster.find(pin) is None:
            raise Refused(f"The list has no selection with the id “{pin}” to pin.")
    with jobs.turn():
        advice = adviser.mend(wishes) if goal == "mend" else adviser.finish(wishes)
    for suggestion in advice.suggestions:
        check_limits(suggestion.roster, settings.LIMITS)
    return advice


@dataclass(frozen=True, kw_only=True)
class TakeSuggestion(Edit):
    """Replaces the selections with those that the adviser suggested for one revision."""

    op = "take-suggestion"
    revision: int
    selections: tuple[Selection, ...]
    summary: str

    def apply(self, context: Context) -> Result:
        if context.head.number != self.revision:
            raise Refused(STALE)
        roster = replace(context.before.roster, selections=self.selections)
        return context.result(roster, self.summary)


def take(viewer: Viewer, list_id: str, seen: int, suggested: Roster, summary: str) -> None:
    """Apply a suggestion that was made for revision `seen`, as one edit that can be undone."""
    edit = TakeSuggestion(revision=seen, selections=suggested.selections, summary=summary)
    saved = revisions.apply_edit(viewer, list_id, edit, f"advice {seen} {suggested.selections}")
    if saved.evaluated.roster.selections != suggested.selections:  # Taken before, then undone.
        raise Refused(STALE)
