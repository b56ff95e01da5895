"""The Ship Types optional rule: a pool of ships, split into fleets."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Self

from rules.engine.calculators import Calculator
from rules.engine.catalogue import Entry
from rules.engine.force import Pick
from rules.engine.logic import Facts, Logic
from rules.engine.sheet import Card, Profile, Track
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.text import counted
from rules.engine.verdict import Detail
from rules.games.ship_types import table
from rules.games.ship_types.attrition import RangeAttrition
from rules.games.ship_types.matchup import Matchup
from rules.games.ship_types.rulings import Procedure, Rulings, spelled, traits_in
from rules.games.ship_types.ships import FLEET, fighters_of, fleets_in, ships_in


class ShipTypes(Logic):
    noun = "ship"
    group_label = ""

    @cached_property
    def procedure(self) -> Procedure | None:
        return next(iter(self.force.rules_of(Procedure)), None)

    @cached_property
    def rulings(self) -> Rulings | None:
        return next(iter(self.force.rules_of(Rulings)), None)

    @cached_property
    def fleets(self) -> dict[Pick, str]:
        return fleets_in(self.force)

    def headline(self) -> str:
        limit = self.tally.limit
        return "" if limit is None else f"Pool of {counted(limit, 'ship')}"

    def facts(self) -> Facts:
        ships, traits = ships_in(self.force), traits_in(self.force)
        facts = {
            "fighters": sum(fighters_of(pick.entry) * copies for pick, copies in ships),
            "shields": sum(traits.shields_of(pick.entry) * copies for pick, copies in ships),
        }
        return Facts(facts, tuple((key.title(), f"{number:,}") for key, number in facts.items()))

    def heading(self, pick: Pick) -> str:
        if pick.parent and pick.parent in self.fleets:
            return self.fleets[pick.parent]
        if pick in self.fleets:
            return "Fleets"
        return "Outside the fleets" if self.fleets else "Ships"

    def offer_group(self, entry: Entry) -> tuple[int, str]:
        return int(entry.kind == FLEET), entry.group

    def brief(self, entry: Entry) -> str:
        if entry.kind == FLEET:
            return ""
        fighters = [counted(number, "fighter")] if (number := fighters_of(entry)) else []
        return " · ".join((entry.kind.upper(), *entry.traits, *fighters))

    def details(self, pick: Pick) -> list[Detail]:
        if pick.entry.kind != FLEET:
            return super().details(pick)
        sizes = Counter[str]()
        for ship, copies in ships_in(self.force, pick):
            sizes[ship.entry.kind.upper()] += copies
        found = [Detail(f"{n:,} {kind}") for kind, n in sizes.items()]
        return found or [Detail("Open it to add ships")]

    def profile(self, pick: Pick) -> Profile:
        profile, kind = super().profile(pick), pick.entry.kind
        if not (self.procedure and self.rulings and kind in self.procedure.firing_order):
            return profile
        order, rulings = self.procedure.firing_order, self.rulings
        stats = (
            ("Class", kind.upper()),
            ("Fires", f"{order.index(kind) + 1} of {len(order)}"),
            ("To hit (assumed)", f"{rulings.to_hit}+ on d{rulings.die}"),
        )
        remarks = [("Targets (assumed)", spelled(rulings.targets.get(kind, ())))]
        if self.procedure.traits.light_weapons in pick.entry.traits:
            remarks.append(("Light weapons", self.procedure.light_weapons))
        return Profile(
            (*stats, *profile.stats), profile.traits, remarks=(*remarks, *profile.remarks)
        )

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        tracks = (
            Track("shield", "Shield", traits_in(self.force).shields_of(pick.entry)),
            Track(
                "hull", "Hull", self.rulings.hits if self.rulings else 1, empty_state="Destroyed"
            ),
            Track("fighters", "Fighters", fighters_of(pick.entry)),
        )
        return tuple(track for track in tracks if track.boxes)

    def cards(self) -> Iterator[Card]:
        """A card for each ship, fleet by fleet. Fighters are boxes on their carrier's card."""
        for pick, copies in sorted(ships_in(self.force), key=lambda pair: not pair[0].parent):
            yield from self.cards_of(pick, copies)

    def layout(self, cards: tuple[Card, ...]) -> Layout:
        return table.layout(cards)

    def calculators(self, board: SideBoard | None) -> tuple[Calculator, ...]:
        rules = self.force.rules_of(RangeAttrition)[:1]
        return tuple(rule.calculator(self.force, board) for rule in rules)

    def matchup(self, other: Self) -> Calculator | None:
        if not (self.procedure and self.rulings):
            return None
        return Matchup((self.force, other.force), self.procedure, self.rulings).calculator()
