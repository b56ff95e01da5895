"""The evaluator for Battleline's own rule sets, as opposed to BattleScribe data."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.checks import check_values, checked_rule
from rules.engine.conflicts import find_conflicts
from rules.engine.constraints import (
    bans,
    counts,
    dates,
    entered_prices,
    nesting,
    points,
    requirements,
    settings,
)
from rules.engine.evaluation import CatalogueEvaluation
from rules.engine.glossary import Definitions, Glossary, key_of
from rules.engine.limits import Refused
from rules.engine.logic import Logic
from rules.engine.protocol import Restrictions
from rules.engine.reference import CatalogueReference
from rules.engine.roster import Roster
from rules.engine.rule import Budget
from rules.engine.sheet import Term
from rules.engine.text import listed

#: Importing these registers their kinds of constraint.
GENERAL_KINDS = (bans, counts, dates, entered_prices, nesting, points, requirements, settings)
MOST_MEMOS = 256


class CatalogueEvaluator:
    def __init__(
        self,
        catalogue: Catalogue,
        logic: type[Logic],
        definitions: Callable[[], Definitions] = dict,
    ) -> None:
        """Raises Refused if the catalogue's rows could not be evaluated."""
        self.catalogue, self.logic, self._definitions = catalogue, logic, definitions
        self.rules = [checked_rule(row, catalogue) for row in catalogue.constraints]
        budgets = [rule for rule in self.rules if isinstance(rule, Budget)]
        if len(budgets) != 1 or budgets[0].row.when or budgets[0].row.unless:
            found = listed(f"“{budget.row.name}”" for budget in budgets) or "none"
            raise Refused(
                f"A rule set needs exactly one budget rule, always in force. It has {found}."
            )
        self.budget = budgets[0]
        self.conflicts = tuple(find_conflicts(self.rules, catalogue))
        check_values(catalogue)
        logic.verify(catalogue)
        #: Gives the `Force.memo` for the settings and the event format that a key stands for.
        self.memo: Callable[[str], dict[Any, Any]] = lru_cache(MOST_MEMOS)(lambda key: {})

    @cached_property
    def reference(self) -> CatalogueReference:
        blank = self.evaluate(Roster(self.catalogue.game.key))
        entries = blank.picker.in_order(self.catalogue.entries)
        collectable = {
            entry.key: entry.variant_of
            for entry in self.catalogue.entries
            if blank.logic.miniatures(blank.force.trial(entry))
        }
        return CatalogueReference(self.catalogue, self.rules, entries, blank.preview, collectable)

    @cached_property
    def terms(self) -> Glossary:
        shown = self.catalogue.shown_source
        notes = [n.model_copy(update={"source": shown(n.source)}) for n in self.catalogue.notes]
        return Glossary(self._definitions(), notes)

    @cached_property
    def glossary(self) -> tuple[Term, ...]:
        blank = self.evaluate(Roster(self.catalogue.game.key))
        listed = self.terms.listed(blank.preview(entry.key) for entry in self.catalogue.entries)
        shown = {term.key for term in listed if term.reminder}
        reminders = (
            Term(
                f"{key_of(note.topic)}.{at}",
                note.topic,
                note.text,
                "Rules to remember",
                self.catalogue.shown_source(note.source),
            )
            for at, note in enumerate(self.catalogue.notes)
            if note.when or (note.when is not None and key_of(note.topic) not in shown)
        )
        return (*listed, *reminders)

    def evaluate(
        self, roster: Roster, restrictions: Restrictions | None = None
    ) -> CatalogueEvaluation:
        return CatalogueEvaluation(self, roster, restrictions or Restrictions())
