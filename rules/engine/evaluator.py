"""The evaluator for Battleline's own rule sets, as opposed to BattleScribe data."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from rules.engine import values
from rules.engine.advice import Adviser
from rules.engine.calculators import Calculator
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
from rules.engine.constraints.entered_prices import EnteredPrice
from rules.engine.force import Force, Pick
from rules.engine.form_fields import fields_at
from rules.engine.glossary import Definitions, Glossary, key_of
from rules.engine.limits import Refused
from rules.engine.lines import Lines
from rules.engine.logic import Logic
from rules.engine.picker import Picker
from rules.engine.protocol import (
    Addition,
    Evaluation,
    Field,
    Offer,
    Priceable,
    Restrictions,
    StatLine,
)
from rules.engine.reference import CatalogueReference
from rules.engine.roster import Roster, Selection, Value
from rules.engine.rule import Budget, Rule, Tally, build
from rules.engine.sheet import Card, Profile, Reminder, Table, Term
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.text import counted, listed, titled
from rules.engine.unknown import last_profile
from rules.engine.verdict import Verdict, by_severity

#: Importing these registers their kinds of constraint.
GENERAL_KINDS = (bans, counts, dates, entered_prices, nesting, points, requirements, settings)
MOST_MEMOS = 256
MOST_UNPRICED_NAMED = 3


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
    ) -> "CatalogueEvaluation":
        return CatalogueEvaluation(self, roster, restrictions or Restrictions())


class CatalogueEvaluation:
    def __init__(
        self, evaluator: CatalogueEvaluator, roster: Roster, restrictions: Restrictions
    ) -> None:
        self.evaluator, self.restrictions = evaluator, restrictions
        self.catalogue = evaluator.catalogue
        rules = evaluator.rules + [build(row) for row in restrictions.constraints]
        memo = evaluator.memo(repr((roster.settings, restrictions)))
        self.force = Force(
            self.catalogue, roster, rules, restrictions.settings, memo, restrictions.banned_factions
        )
        self.rules = self.force.rules_of(Rule)

    @cached_property
    def tally(self) -> Tally:
        return self.evaluator.budget.tally(self.force)

    @cached_property
    def logic(self) -> Logic:
        return self.evaluator.logic(self.force, self.tally)

    @cached_property
    def picker(self) -> Picker:
        return Picker(self.force, self.tally, self.logic, self.evaluator.budget.ladder)

    def title(self, place: str) -> str:
        pick = self.force.pick.get(place)
        return pick.entry.name if pick else ""

    @cached_property
    def verdict(self) -> Verdict:
        force, tally, facts = self.force, self.tally, self.logic.facts()
        found = [problem for rule in self.rules for problem in rule.check(force, tally)]
        for conflict in self.evaluator.conflicts:
            if conflict.first.in_force(force.settings) and conflict.second.in_force(force.settings):
                found.append(conflict.problem)
        found = [replace(p, source=self.catalogue.shown_source(p.source)) for p in found]
        unpriced = list(dict.fromkeys(self.logic.unpriced()))
        lines = Lines(force, tally, self.logic, self.evaluator.budget.ladder)
        return Verdict(
            spent=tally.spent,
            limit=tally.limit,
            unit=tally.unit,
            problems=by_severity(force.problems + found),
            lines=tuple(map(lines.line, force.roster.selections)),
            headline=self.logic.headline(),
            faction=next(((one.key, one.name) for one in force.factions.values()), None),
            members=tuple(
                (key, self.catalogue.faction_name(key))
                for key in dict.fromkeys(pick.entry.faction for pick in force.purchases)
                if key
            ),
            size=self.logic.size(),
            noun=self.logic.noun,
            group_label=self.logic.group_label,
            subgroup_label=titled(self.logic.subgroup_option),
            facts=facts.values,
            highlights=facts.highlights,
            terms=tuple(self._terms(unpriced)),
            boxes=tally.boxes,
            bars=tally.bars + facts.bars,
            charges=tally.charges,
            room=tally.room(self.picker.for_sale()),
            player_priced=tally.player_priced,
            prices_missing=bool(unpriced),
            extra=tally.extra,
        )

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        return self.picker.offers(place)

    def unmarked_offers(self) -> tuple[Offer, ...]:
        return self.picker.unmarked()

    def stat_lines(self, place: str | None) -> Mapping[str, StatLine]:
        return self.picker.stat_lines(place)

    def fields(self, place: str | None) -> tuple[Field, ...]:
        return fields_at(self.force, self.tally, place)

    def create(self, place: str | None, entry: str) -> Addition | None:
        known = self.catalogue.entry.get(entry)
        if known is None:
            return None
        designed = "designed" in known.tags
        return Addition(self.force.starting(known), known.name, designed, stacks=not designed)

    def adopt(self, design: Selection) -> Selection:
        return self.force.adopt(design)

    def priceables(self, place: str) -> tuple[Priceable, ...]:
        pick = self.force.pick.get(place)
        rules = self.force.rules_of(EnteredPrice)
        return tuple(filter(None, (rule.priceable(pick) for rule in rules))) if pick else ()

    def implied_by(self, key: str, value: Value) -> Mapping[str, Value]:
        scenario = self.catalogue.scenario.get(str(value)) if key == "scenario" else None
        return scenario.settings if scenario else {}

    def profile(self, place: str) -> Profile:
        pick = self.force.pick.get(place)
        return self._profile(pick) if pick else last_profile(self.force.roster, place)

    def preview(self, entry: str) -> Profile:
        known = self.catalogue.entry.get(entry)
        return self._profile(self.force.trial(known)) if known else Profile()

    def cards(self) -> Iterable[Card]:
        return map(self._explained, self.logic.cards())

    def reminders(self) -> tuple[Reminder, ...]:
        return tuple(self.logic.reminders())

    def glossary(self) -> tuple[Term, ...]:
        profiles = [*map(self.logic.profile, self.force.picks)]
        profiles += (card.profile for card in self.logic.cards())
        return self.evaluator.terms.used_by(self.force, profiles)

    def worksheets(self) -> tuple[Table, ...]:
        return self.logic.worksheets()

    def miniatures(self) -> Counter[str]:
        needed = Counter[str]()
        for pick in self.force.picks:
            needed[pick.entry.key] += self.logic.miniatures(pick) * pick.copies
        return +needed

    def verdict_of(self, roster: Roster) -> Verdict:
        return self.evaluator.evaluate(roster, self.restrictions).verdict

    def adviser(self) -> Adviser | None:
        from rules.engine.adviser.search import CatalogueAdviser  # No verdict needs it.

        return CatalogueAdviser(self) if self.logic.leans else None

    def calculators(self, board: SideBoard | None = None) -> tuple[Calculator, ...]:
        return self.logic.calculators(board)

    def matchup(self, other: Evaluation) -> Calculator | None:
        if isinstance(other, CatalogueEvaluation) and type(other.logic) is type(self.logic):
            return self.logic.matchup(other.logic)
        return None

    def layout(self) -> Layout:
        return self.logic.layout(tuple(self.cards()))

    def _profile(self, pick: Pick) -> Profile:
        return self.evaluator.terms.explained(self.logic.profile(pick))

    def _explained(self, card: Card) -> Card:
        return replace(card, profile=self.evaluator.terms.explained(card.profile))

    def _terms(self, unpriced: list[str]) -> Iterator[str]:
        if unpriced:
            named, others = unpriced[:MOST_UNPRICED_NAMED], len(unpriced[MOST_UNPRICED_NAMED:])
            more = [f"{others:,} more"] if others else []
            yield f"Prices missing from the total: {listed(named + more)}"
        if self.catalogue.based_on:
            yield f"House rules: {self.catalogue.name}, version {self.catalogue.version}"
        if self.restrictions.name:
            yield f"Event format: {self.restrictions.name}"
        for key, option in self.catalogue.settings.items():
            if option.house_rule and (value := self.force.settings[key]):
                yield f"House rule: {values.phrase(option, value)}"
        charges = (c for pick in self.force.purchases for c in self.tally.charges_of(pick))
        if any(charge.player_priced for charge in charges):
            yield f"Player-priced: {counted(self.tally.player_priced, self.tally.unit)}"
