"""The evaluator for Battleline's own rule sets, as opposed to BattleScribe data."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rules.engine import entered, points, requirements, validators, values
from rules.engine.advice import Adviser
from rules.engine.calculators import Calculator
from rules.engine.catalogue import Catalogue, Entry, Option
from rules.engine.checks import check_values, checked_rule
from rules.engine.conflicts import find_conflicts
from rules.engine.force import Force, Pick
from rules.engine.glossary import Definitions, Glossary, key_of
from rules.engine.limits import Refused
from rules.engine.logic import Logic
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
from rules.engine.search import keywords
from rules.engine.sheet import Card, Profile, Reminder, Table, Term
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.text import counted, listed, titled
from rules.engine.unknown import last_profile, unknown_line
from rules.engine.verdict import Level, Line, Verdict, by_severity

#: Importing these registers their kinds of constraint.
GENERAL_KINDS = (entered, points, requirements, validators)
MOST_MEMOS = 256
MOST_UNPRICED_NAMED = 3


class ShelfItem(NamedTuple):
    """One row of the picker: all of it that depends on the list's settings alone."""

    entry: Entry
    points: int
    offer: Offer
    over_budget: Offer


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
        entries = blank.in_order(self.catalogue.entries)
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
        return Verdict(
            spent=tally.spent,
            limit=tally.limit,
            unit=tally.unit,
            problems=by_severity(force.problems + found),
            lines=tuple(map(self._line, force.roster.selections)),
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
            room=tally.room(self._for_sale()),
            player_priced=tally.player_priced,
            prices_missing=bool(unpriced),
            extra=tally.extra,
        )

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        force = self.force
        if place is not None:
            parent = force.pick.get(place)
            return tuple(self._offers_in(parent)) if parent else ()
        offers = []
        for item, obstacle in self._obstacles:
            if obstacle:
                offers.append(_blocked(item.offer, obstacle))
            else:
                fits = self.tally.has_room(item.entry, item.points)
                offers.append(item.offer if fits else item.over_budget)
        return tuple(offers)

    def stat_lines(self, place: str | None) -> Mapping[str, StatLine]:
        entries = (self.catalogue.entry[offer.entry] for offer in self.offers(place))
        known: dict[str, StatLine] = self.force.memo.setdefault("stat lines", {})
        return {
            entry.key: known.get(entry.key)
            or known.setdefault(entry.key, StatLine(self.logic.figures(entry), entry.armament))
            for entry in entries
        }

    def fields(self, place: str | None) -> tuple[Field, ...]:
        force, pick = self.force, self.force.pick.get(place or "")
        if pick:
            known, given = self.catalogue.options_of[pick.entry.key], pick.selection.options
            settled, locked = pick.options, pick.presets
        elif place is None:
            known, given = self.catalogue.settings, force.roster.settings
            settled, locked = force.settings, force.locked
        else:
            return ()
        fields = []
        for key, option in known.items():
            is_locked = key in locked or option.fixed
            value = settled[key] if is_locked or given.get(key) is None else given[key]
            offered = option if pick else force.offered(option, keep=value)
            fields.append(self._field(pick, offered, value, is_locked))
        strays = [Field.stray(key, value) for key, value in given.items() if key not in known]
        return (*fields, *strays)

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
        rules = self.force.rules_of(entered.EnteredPrice)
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

    def in_order(self, entries: Iterable[Entry]) -> tuple[Offer, ...]:
        ranked = sorted(entries, key=lambda entry: self.logic.offer_group(entry)[0])
        return tuple(map(self._offer, ranked))

    def _profile(self, pick: Pick) -> Profile:
        return self.evaluator.terms.explained(self.logic.profile(pick))

    def _explained(self, card: Card) -> Card:
        return replace(card, profile=self.evaluator.terms.explained(card.profile))

    def _offers_in(self, parent: Pick) -> Iterator[Offer]:
        force, tally = self.force, self.tally
        rules = [rule for rule in self.rules if rule.binding]
        for entry, cost in (pair for rule in self.rules for pair in rule.admits(parent, force)):
            obstacles = (rule.obstacle_in(parent, entry, force, tally) for rule in rules)
            offer = self._offer(entry)
            yield replace(
                offer, cost=cost or offer.cost, obstacle=next(filter(None, obstacles), "")
            )

    def shelf(self) -> tuple[Offer, ...]:
        """What the picker holds, before any is marked."""
        return tuple(item.offer for item in self._shelf())

    @cached_property
    def _obstacles(self) -> list[tuple[ShelfItem, str]]:
        """Each item in the picker, with the first rule but the budget that it would break."""
        rules = [
            rule.obstacle
            for rule in self.rules
            if rule.binding and type(rule).obstacle is not Rule.obstacle
        ]
        force, found = self.force, []
        for item in self._shelf():
            obstacle = ""
            for rule in rules:
                if obstacle := rule(item.entry, force):
                    break
            found.append((item, obstacle))
        return found

    def _for_sale(self) -> Iterator[Entry]:
        yield from (item.entry for item, obstacle in self._obstacles if not obstacle)

    def _shelf(self) -> tuple[ShelfItem, ...]:
        force = self.force
        if "shelf" not in force.memo:
            rules = [rule for rule in self.rules if rule.binding]
            entries = [
                entry
                for entry in self.catalogue.entries
                if not any(rule.excludes(entry, force) for rule in rules)
            ]
            force.memo["shelf"] = tuple(map(self._shelf_item, self.in_order(entries)))
        shelf: tuple[ShelfItem, ...] = force.memo["shelf"]
        return shelf

    def _shelf_item(self, offer: Offer) -> ShelfItem:
        entry = self.catalogue.entry[offer.entry]
        points = self.tally.quote(entry)[1]
        return ShelfItem(entry, points, offer, replace(offer, obstacle="Over budget"))

    def _offer(self, entry: Entry) -> Offer:
        faction = self.catalogue.faction_name(entry.faction) if entry.faction else ""
        words = (entry.name, faction, entry.faction, entry.level, entry.kind, *entry.traits)
        (cost, points), ladder = self.tally.quote(entry), self.evaluator.budget.ladder
        return Offer(
            entry=entry.key,
            title=entry.name,
            group=self.logic.offer_group(entry)[1],
            faction=faction,
            cost=cost,
            rank=ladder.index(entry.level) if entry.level in ladder else points if cost else None,
            stats=self.logic.brief(entry),
            keywords=keywords(*words),
            designed="designed" in entry.tags,
        )

    def _line(self, selection: Selection) -> Line:
        pick = self.force.pick.get(selection.id)
        if pick is None:
            return unknown_line(selection, self.force.roster)
        charges = self.tally.charges_of(pick)
        stats, figures, level = self._outline(pick.entry)
        return Line(
            id=selection.id,
            entry=selection.entry,
            title=pick.entry.name,
            count=selection.count,
            name=selection.name,
            notes=selection.notes,
            group=self.logic.heading(pick),
            subgroup=self.logic.subheading(pick),
            slot=self.logic.slot(pick),
            level=level,
            cost=self.tally.cost(pick),
            points=sum(charge.points for charge in charges) * selection.count,
            details=tuple(self.logic.details(pick)),
            stats=stats,
            figures=figures,
            charges=charges,
            player_priced=any(charge.player_priced for charge in charges),
            chit=self.logic.chit(pick),
            designed="designed" in pick.entry.tags,
            children=tuple(map(self._line, selection.selections)),
        )

    def _outline(self, entry: Entry) -> tuple[str, tuple[tuple[str, str], ...], Level | None]:
        """What every line of the entry shows, whatever its options."""
        known = self.force.memo.setdefault("outlines", {})
        if entry.key not in known:
            ladder, level = self.evaluator.budget.ladder, None
            if entry.level:
                rank = ladder.index(entry.level) if entry.level in ladder else len(ladder)
                level = Level(rank, titled(entry.level))
            known[entry.key] = self.logic.brief(entry), self.logic.figures(entry), level
        stats, figures, level = known[entry.key]
        return stats, figures, level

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

    def _field(self, pick: Pick | None, option: Option, value: Value, locked: bool) -> Field:
        def price(chosen: Value) -> str:
            points = None if option.entered else self.tally.price_of(pick, option.key, chosen)
            return "" if points is None else f"{points:+,} pts" if points else "free"

        choices: list[tuple[Value, str]] = []
        if option.type == "choice":
            choices = [
                (own, " · ".join(filter(None, (text, price(own))))) for own, text in option.choices
            ]
            if value is not None and not values.accepts(option, value):
                choices.insert(0, (value, f"{value} (not valid)"))
            if value is None or not (
                option.required or option.default_from or option.default is not None
            ):
                choices.insert(0, (None, "Choose…" if option.required else "None"))
        named = option.type == "choice" and values.accepts(option, value)
        priced_at = True if option.type == "bool" else value
        return Field(
            key=option.key,
            label=option.label,
            type=option.type,
            value=value,
            choices=tuple(choices),
            value_label=values.label(option, value) if named else "",
            minimum=option.minimum,
            maximum=option.maximum,
            help=option.help,
            price=price(priced_at) if priced_at and not choices else "",
            required=option.required,
            locked=locked,
            primary=option.primary,
            personal=option.personal,
        )


@lru_cache(maxsize=10_000)
def _blocked(offer: Offer, obstacle: str) -> Offer:
    return replace(offer, obstacle=obstacle)
