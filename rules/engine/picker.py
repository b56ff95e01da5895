"""What may be added to a list, and what stands in the way of each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.engine.catalogue import Entry
from rules.engine.force import Force, Pick
from rules.engine.logic import Logic
from rules.engine.protocol import Offer, StatLine
from rules.engine.rule import Rule, Tally
from rules.engine.search import keywords


class PickerRow(NamedTuple):
    """All of an offer that depends on the list's settings alone."""

    entry: Entry
    points: int
    offer: Offer
    over_budget: Offer


class Picker:
    def __init__(self, force: Force, tally: Tally, logic: Logic, ladder: tuple[str, ...]) -> None:
        self.force, self.tally, self.logic, self.ladder = force, tally, logic, ladder
        self.catalogue, self.rules = force.catalogue, force.rules_of(Rule)

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        force = self.force
        if place is not None:
            parent = force.pick.get(place)
            return tuple(self._offers_in(parent)) if parent else ()
        offers = []
        for row, obstacle in self._obstacles:
            if obstacle:
                offers.append(_blocked(row.offer, obstacle))
            else:
                fits = self.tally.has_room(row.entry, row.points)
                offers.append(row.offer if fits else row.over_budget)
        return tuple(offers)

    def stat_lines(self, place: str | None) -> Mapping[str, StatLine]:
        entries = (self.catalogue.entry[offer.entry] for offer in self.offers(place))
        known: dict[str, StatLine] = self.force.memo.setdefault("stat lines", {})
        return {
            entry.key: known.get(entry.key)
            or known.setdefault(entry.key, StatLine(self.logic.figures(entry), entry.armament))
            for entry in entries
        }

    def unmarked(self) -> tuple[Offer, ...]:
        """What the picker holds, before any offer is marked with an obstacle."""
        return tuple(row.offer for row in self._rows())

    def in_order(self, entries: Iterable[Entry]) -> tuple[Offer, ...]:
        ranked = sorted(entries, key=lambda entry: self.logic.offer_group(entry)[0])
        return tuple(map(self._offer, ranked))

    def for_sale(self) -> Iterator[Entry]:
        yield from (row.entry for row, obstacle in self._obstacles if not obstacle)

    def _offers_in(self, parent: Pick) -> Iterator[Offer]:
        force, tally = self.force, self.tally
        rules = [rule for rule in self.rules if rule.binding]
        for entry, cost in (pair for rule in self.rules for pair in rule.admits(parent, force)):
            obstacles = (rule.obstacle_in(parent, entry, force, tally) for rule in rules)
            offer = self._offer(entry)
            yield replace(
                offer, cost=cost or offer.cost, obstacle=next(filter(None, obstacles), "")
            )

    @cached_property
    def _obstacles(self) -> list[tuple[PickerRow, str]]:
        """Each row of the picker, with the first rule but the budget that it would break."""
        rules = [
            rule.obstacle
            for rule in self.rules
            if rule.binding and type(rule).obstacle is not Rule.obstacle
        ]
        force, found = self.force, []
        for row in self._rows():
            obstacle = ""
            for rule in rules:
                if obstacle := rule(row.entry, force):
                    break
            found.append((row, obstacle))
        return found

    def _rows(self) -> tuple[PickerRow, ...]:
        force = self.force
        if "picker rows" not in force.memo:
            rules = [rule for rule in self.rules if rule.binding]
            entries = [
                entry
                for entry in self.catalogue.entries
                if not any(rule.excludes(entry, force) for rule in rules)
            ]
            force.memo["picker rows"] = tuple(map(self._row, self.in_order(entries)))
        rows: tuple[PickerRow, ...] = force.memo["picker rows"]
        return rows

    def _row(self, offer: Offer) -> PickerRow:
        entry = self.catalogue.entry[offer.entry]
        points = self.tally.quote(entry)[1]
        return PickerRow(entry, points, offer, replace(offer, obstacle="Over budget"))

    def _offer(self, entry: Entry) -> Offer:
        faction = self.catalogue.faction_name(entry.faction) if entry.faction else ""
        words = (entry.name, faction, entry.faction, entry.level, entry.kind, *entry.traits)
        (cost, points), ladder = self.tally.quote(entry), self.ladder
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


@lru_cache(maxsize=10_000)
def _blocked(offer: Offer, obstacle: str) -> Offer:
    return replace(offer, obstacle=obstacle)
