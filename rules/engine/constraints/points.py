"""Budgets that add points up, from an entry's cost and the Price rows that apply to it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil, prod
from typing import Annotated

from pydantic import Field

from rules.engine import values, wording
from rules.engine.catalogue import Catalogue, Entry, Match, Name, Option, Price, Record, holds
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.roster import Value
from rules.engine.rule import Budget, Rule, Tally, build
from rules.engine.text import counted, titled
from rules.engine.verdict import Bar, Charge, Problem, Segment

OwnCharges = tuple[tuple[Charge, ...], tuple[Charge, ...]]
MOST_PRICES_KEPT = 500


class Section(Record):
    key: str
    label: Name
    #: A purchase counts in the first section that it matches.
    match: Match | None = None


class Points(Budget):
    """The total stays within the setting `points`, if the game has one."""

    kind = "points"
    self_contained = True
    unit: Name = "point"
    sections: tuple[Section, ...] = ()

    def tally(self, force: Force) -> Tally:
        return PointsTally(self, force)

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        if tally.over:
            yield self.problem(
                f"The list costs {counted(tally.spent, self.unit)}, "
                f"and the limit is {tally.limit:,}.",
                force.remedy(
                    f"Remove {counted(tally.over, self.unit)}", "points", "raise the limit"
                ),
            )

    def spending(self, plan: Plan, match: Match) -> dict[int, float]:
        tally = PointsTally(self, plan.force)
        return plan.total(lambda pick: tally.each_spends_on(pick, match))

    def constrain(self, plan: Plan) -> None:
        tally = PointsTally(self, plan.force)
        if tally.limit is not None:
            plan.at_most(plan.total(tally.each), tally.limit - sum(tally.standing.values()))

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        if "points" in catalogue.settings:
            yield f"A list may not spend more {self.unit}s than its limit."
        else:
            yield f"A list's {self.unit}s are added up, with no limit."
        first = True
        for section in self.sections:
            if section.match is None:
                holds = "what the list's own settings cost"
            elif section.match == Match():
                holds = "everything" if first else "everything else"
            else:
                holds = wording.matched(section.match, catalogue)
            first = first and section.match is None
            yield f"The {section.label} section holds {holds}."


class SectionShare(Rule):
    """The named section holds at least `numerator`/`denominator` of the points spent."""

    kind = "section-share"
    self_contained = True
    section: str
    numerator: Annotated[int, Field(ge=0)] = 1
    denominator: Annotated[int, Field(ge=2)]
    remedy: str = "Add {add} more"
    #: A second remedy, shown if enough points could be moved from the other sections.
    other_remedy: str = "move {move} into it"

    @property
    def share(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)

    def verify(self, catalogue: Catalogue) -> None:
        if self.share >= 1:
            raise ValueError("the numerator must be less than the denominator")

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        held = tally.sections.get(self.section, 0)
        if (short := tally.spent * self.share - held) > 0:
            add, move = ceil(short / (1 - self.share)), ceil(short)
            remedy = self.remedy.replace("{add}", counted(add, tally.unit))
            if isinstance(tally, PointsTally) and move <= tally.bought_outside(self.section):
                remedy += ", or " + self.other_remedy.replace("{move}", counted(move, tally.unit))
            yield self.problem(
                f"The {self.section} section must be at least {self.share} of the points spent: "
                f"it is {held:,} of {tally.spent:,}.",
                f"{remedy}.",
            )

    def constrain(self, plan: Plan) -> None:
        tally = PointsTally(plan.force.rules_of(Points)[0], plan.force)

        def surplus(section: str, points: int) -> int:
            return points * (self.denominator * (section == self.section) - self.numerator)

        standing = sum(surplus(*pair) for pair in tally.standing.items())
        plan.at_least(plan.total(lambda p: surplus(tally.section_key(p), tally.each(p))), -standing)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        rules = (build(row) for row in catalogue.constraints if row.kind == Points.kind)
        labels = {s.key: s.label for r in rules if isinstance(r, Points) for s in r.sections}
        label = labels.get(self.section, titled(self.section))
        yield f"At least {self.share} of the points spent must go to the {label} section."


class PointsTally(Tally):
    def __init__(self, rule: Points, force: Force) -> None:
        self.rule, self.force = rule, force
        self._charges: dict[Pick, tuple[Charge, ...]] = {}
        self._entered: dict[Pick, int] = {}
        self._sections: dict[Pick, Section | None] = {}
        sections = dict.fromkeys((section.key for section in rule.sections), 0)
        charges = []
        for price in force.catalogue.prices:
            if price.match is None and (charge := self._charge(price, None, force.settings)):
                charges.append(charge)
                sections[price.section] = sections.get(price.section, 0) + int(charge.points)
        #: What the settings cost, by section.
        self.standing = dict(sections)
        for pick in force.purchases:
            key = self.section_key(pick)
            sections[key] = sections.get(key, 0) + self.each(pick) * pick.count
        spent, limit = sum(sections.values()), force.number("points")
        super().__init__(spent, limit, rule.unit, charges=tuple(charges), sections=sections)
        self.player_priced = sum(self._entered[pick] * pick.count for pick in force.purchases)
        if limit is not None:
            self.bars = self._bars()

    def room(self, for_sale: Iterable[Entry]) -> str:
        if self.limit is None or self.over:
            return ""
        return f"{counted(self.limit - self.spent, self.unit)} left."

    def unpriced(self) -> Iterator[str]:
        force = self.force
        for pick in (None, *force.picks):
            for price, option in self._entered_prices(pick.entry if pick else None):
                known = {**force.settings, **(pick.options if pick else {})}
                value = known[option.key]
                if not _is_entered(option, value) and _applies(price, known):
                    if not (pick and option.match):
                        yield option.label
                    elif option.required or option.default is not None or pick.parent:
                        yield pick.label
                    else:
                        yield f"the {price.label.lower()} of {pick.label}"

    def _entered_prices(self, entry: Entry | None) -> list[tuple[Price, Option]]:
        """The entry's prices, or the list's, that depend on a figure which the player enters."""
        key, catalogue = ("entered", entry and entry.key), self.force.catalogue
        if key not in self.force.memo:
            options, presets = dict(catalogue.settings), entry.presets if entry else {}
            prices = [price for price in catalogue.prices if price.match is None]
            if entry:
                options |= catalogue.options_of[entry.key]
                prices = list(catalogue.prices_of[entry.key])
            used = ((p, options.get(p.times)) for p in prices if p.times not in presets)
            self.force.memo[key] = [(p, option) for p, option in used if option and option.entered]
        found: list[tuple[Price, Option]] = self.force.memo[key]
        return found

    def each(self, pick: Pick) -> int:
        """What one copy costs, with everything nested in it."""
        return int(sum(charge.points for charge in self.charges_of(pick)))

    def spent_on(self, match: Match) -> int:
        return sum(self.each_spends_on(pick, match) * pick.count for pick in self.force.purchases)

    def each_spends_on(self, pick: Pick, match: Match) -> int:
        if pick.matches(match):
            return self.each(pick)
        return sum(self.each_spends_on(child, match) * child.count for child in pick.children)

    def bought_outside(self, section: str) -> int:
        others = (pick for pick in self.force.purchases if self.section_key(pick) != section)
        return sum(self.each(pick) * pick.count for pick in others)

    def charges_of(self, pick: Pick) -> tuple[Charge, ...]:
        if pick not in self._charges:
            self._charges[pick] = self._price(pick)
        return self._charges[pick]

    def cost(self, pick: Pick) -> str:
        points = self.each(pick) * pick.count
        shown = points or pick.parent is None or self.charges_of(pick)
        return self._points_text(points) if shown else ""

    def quote(self, entry: Entry) -> tuple[str, int]:
        trial = self.force.trial(entry)
        points, known = self.each(trial), {**self.force.settings, **trial.options}
        options = self.force.catalogue.options_of[entry.key]
        blank = (o for key, o in options.items() if o.entered and key not in entry.presets)
        prices = [p for p in self.force.catalogue.prices_of[entry.key] if _applies(p, known)]
        wanted = {price.times for price in prices}
        if any(o.required or o.default is not None or o.key in wanted for o in blank):
            return "Your figures", points
        each = any(price.per and price.per not in options for price in prices)
        return self._points_text(points) + (" a figure" if each else ""), points

    def price_of(self, pick: Pick | None, key: str, value: Value) -> int | None:
        catalogue = self.force.catalogue
        prices = catalogue.prices_of[pick.entry.key] if pick else catalogue.prices
        used = [p for p in prices if key in (p.by, p.times) and bool(p.match) == bool(pick)]
        known = {**self.force.settings, **(pick.options if pick else {}), key: value}
        charges = (self._charge(price, pick, known) for price in used)
        return int(sum(charge.points for charge in charges if charge)) if used else None

    def share_of(self, pick: Pick) -> float:
        return self.each(pick) / (self.limit or 1)

    def section_key(self, pick: Pick) -> str:
        section = self._section(pick)
        return section.key if section else ""

    def section_of(self, pick: Pick) -> str:
        section = self._section(pick)
        return section.label if section else ""

    def _points_text(self, points: int) -> str:
        if "points" not in self.force.catalogue.settings:
            return ""
        return counted(points, "pt" if self.unit == "point" else self.unit)

    def _section(self, pick: Pick) -> Section | None:
        if pick not in self._sections:
            matching = (s for s in self.rule.sections if s.match and pick.matches(s.match))
            self._sections[pick] = next(matching, None)
        return self._sections[pick]

    def _price(self, pick: Pick) -> tuple[Charge, ...]:
        entry, (early, late) = pick.entry, self._own_charges(pick)
        charges = list(early)
        entered = int(sum(charge.points for charge in early + late if charge.player_priced))
        for child in pick.children:
            each = self.each(child)
            entered += self._entered[child] * child.count
            if not each and not any(charge.player_priced for charge in self._charges[child]):
                continue
            charges.append(
                Charge(
                    child.selection.name.strip() or child.entry.name,
                    each * child.count,
                    f"{child.count} \u00d7 {each}" if child.count > 1 else "",
                    any(charge.player_priced for charge in self._charges[child]),
                )
            )
        self._entered[pick] = entered
        total = sum(charge.points for charge in charges)
        if entry.min_cost is not None and total < entry.min_cost:
            charges.append(
                Charge(f"Raised to the minimum of {entry.min_cost}", entry.min_cost - total)
            )
        return (*charges, *late)

    def _own_charges(self, pick: Pick) -> OwnCharges:
        """Those before the entry's minimum cost applies, and those after, without its children."""
        entry = pick.entry
        kept: dict[object, OwnCharges] = self.force.memo.setdefault("charges", {})
        prices = self.force.catalogue.prices_of[entry.key]
        held_by = [pick.parent.multiplier(p.per) for p in prices if p.per] if pick.parent else ()
        key = (entry.key, *pick.options.items(), *held_by)
        if (found := kept.get(key)) is None:
            known = {**self.force.settings, **pick.options}
            early = [Charge("Base cost", entry.cost)] if entry.cost else []
            late: list[Charge] = []
            for price in prices:
                if charge := self._charge(price, pick, known):
                    (late if price.after_minimum else early).append(charge)
            if len(kept) >= MOST_PRICES_KEPT:
                kept.clear()
            found = kept[key] = tuple(early), tuple(late)
        return found

    def _charge(self, price: Price, pick: Pick | None, known: Mapping[str, Value]) -> Charge | None:
        catalogue = self.force.catalogue
        if not _applies(price, known):
            return None
        own = catalogue.options_of[pick.entry.key] if pick else {}
        factors = [price.amount] if price.amount != 1 else []
        label = price.label
        if price.times:
            number = known.get(price.times)
            factors.append(int(number) if isinstance(number, int) else 0)
        if price.by:
            value = known.get(price.by)
            if dice := values.split_dice(value):
                factors.append(dice[0])
            factors.append(catalogue.tables[price.table].get(dice[1] if dice else str(value), 0))
            if by := own.get(price.by) or catalogue.settings.get(price.by):
                label += f" ({values.label(by, value)})"
        if price.per and pick:
            factors.insert(0, pick.multiplier(price.per))
        points = prod(factors)
        settled = pick.presets if pick and price.times in pick.options else self.force.locked
        option = own.get(price.times) or catalogue.settings.get(price.times)
        entered = bool(option and option.entered and price.times not in settled)
        # What a player has priced at 0 is shown, since it is their word that it is free.
        free = entered and price.times in own and _is_entered(own[price.times], known[price.times])
        if not points and not free:
            return None
        shown = [str(factor) for factor in factors if factor != 1]
        return Charge(label, points, " \u00d7 ".join(shown) if len(shown) > 1 else "", entered)

    def _bars(self) -> tuple[Bar, ...]:
        """A bar has one mark, so each rule about a share gets a bar of its own."""
        labels = {section.key: section.label for section in self.rule.sections}
        segments = tuple(Segment(labels.get(k, "Spent"), n) for k, n in self.sections.items())
        bar = Bar(f"{titled(self.unit)}s", segments, self.limit)
        marked = []
        for rule in self.force.rules_of(SectionShare):
            needed = max(ceil(self.spent * rule.share), 0)
            label = f"{rule.share} of the points spent: {needed:,}"
            marked.append(replace(bar, mark=needed, mark_label=label))
        return tuple(marked) or (bar,)


def _is_entered(option: Option, value: Value) -> bool:
    """Where it starts at 0, that cannot be told from a figure that was never entered."""
    return value is not None and not (value == 0 and 0 in (option.default, option.initial))


def _applies(price: Price, known: Mapping[str, Value]) -> bool:
    return holds(price.when, known) and (not price.match or holds(price.match.options, known))
