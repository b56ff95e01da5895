"""The facts, headings and cards of A Call to Arms."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from rules.engine.calculators import Calculator, Report
from rules.engine.catalogue import Catalogue, Entry, holds
from rules.engine.force import Pick
from rules.engine.limits import Refused
from rules.engine.logic import Facts, Logic
from rules.engine.sheet import Card, Profile, Reminder, Table, Track
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.text import counted, titled
from rules.engine.verdict import Detail
from rules.games.acta import craft, profiles
from rules.games.acta.budget import Allocation
from rules.games.acta.figures import Initiative, VictoryPoints
from rules.games.acta.fleets import Allies, factions_in
from rules.games.acta.labels import squadron_of
from rules.games.acta.search import Search
from rules.games.acta.swaps import Load

#: Nothing else imports this, and importing it registers its kinds of constraint.
OTHER_KINDS = (craft,)
BRIEF = ("speed", "hull", "damage", "crew", "dogfight")
#: The stats with tick boxes, and a ship's state at the threshold and with none left.
TRACKED = {"damage": ("Crippled", "Destroyed"), "crew": ("Skeleton crew", "Adrift")}


class Acta(Logic):
    noun = "ship"
    group_label = "Fleet"
    subgroup_option = "squadron"
    leans = {"big": "Big ships", "many": "Many ships", "fighters": "Fighters"}

    @classmethod
    def verify(cls, catalogue: Catalogue) -> None:
        for entry in catalogue.entries:
            for weapon in entry.weapons:
                if weapon.range is None or not weapon.arc:
                    raise Refused(f"{entry.name}: {weapon.name} needs a range and an arc.")

    def appeal(self, pick: Pick, share: float, lean: str) -> float:
        entry, is_wing = pick.entry, pick.entry.kind == "wing"
        liking = (0.7 if is_wing else 1) * (1 if entry.weapons else 0.3)
        if lean == "many":
            return float(liking * (0.05 if is_wing else entry.per_purchase) * share**0.2)
        if lean == "fighters":
            flights = sum(craft.flights for craft in entry.craft)
            liking *= 4 if is_wing else 1 + min(flights, 12) / 4
        if lean == "big":
            return float(liking * share**2.2)
        return float(liking * share**1.15 * (0.6 if share > 0.45 else 1))

    def size(self) -> str:
        return f"{self.tally.limit} {titled(str(self.force.settings['level']))}"

    def headline(self) -> str:
        force, fleet = self.force, self.force.settings.get("fleet")
        parts = (
            fleet and self.catalogue.faction_name(fleet),
            counted(self.tally.limit or 0, self.tally.unit),
            force.scenario and force.scenario.name,
            force.number("year"),
            force.settings.get("hyperspace") and "Hyperspace",
        )
        return " · ".join(str(part) for part in parts if part)

    def initiative(self) -> tuple[int | None, str]:
        """The fleet's initiative, and the same in words with its special cases."""
        fleet = self.catalogue.faction.get(str(self.force.settings.get("fleet")))
        initiative, attacking, queenless = fleet.initiative if fleet else None, "", ""
        for rule in self.force.rules_of(Initiative):
            if rule.attacking is not None:
                if self.force.scenario and self.force.scenario.attacking:
                    initiative, attacking = rule.attacking, " (attacking)"
                else:
                    attacking = f" ({rule.attacking:+} when attacking)"
            if rule.without_queen is not None:
                queenless = f" ({rule.without_queen:+} with no queen left)"
        if initiative is None:
            return None, "Not set"
        return initiative, f"{initiative:+}{attacking}{queenless}"

    def facts(self) -> Facts:
        initiative, in_words = self.initiative()
        ships = sum(
            p.copies * p.entry.per_purchase for p in self.force.picks if p.entry.kind == "ship"
        )
        highlights = [] if initiative is None else [("Initiative", in_words)]
        return Facts(
            {"initiative": initiative, "fleets": factions_in(self.force), "ships": ships},
            (*highlights, ("Ships", f"{ships:,}")),
        )

    def heading(self, pick: Pick) -> str:
        return self.catalogue.faction_name(pick.entry.faction)

    def subheading(self, pick: Pick) -> str:
        return f"Squadron: {squadron}" if (squadron := squadron_of(pick)) else ""

    def offer_group(self, entry: Entry) -> tuple[int, str]:
        levels = self.force.rules_of(Allocation)[0].levels
        rank = levels.index(entry.level) if entry.level in levels else len(levels)
        name = titled(entry.level) or "Not for sale"
        if any(entry.faction in allies.factions for allies in self.force.rules_of(Allies)):
            return 100 - rank, f"Allies: {name}"
        return -rank, name

    def figures(self, entry: Entry) -> tuple[tuple[str, str], ...]:
        figures = profiles.figures(entry)
        return tuple((profiles.LABELS[key], figures[key]) for key in BRIEF if key in figures)

    def details(self, pick: Pick) -> list[Detail]:
        entry, size = pick.entry, ""
        if pick.parent:
            size = "swapped in" if entry.kind == "wing" else "aboard"
        elif entry.per_purchase > 1:
            size = (
                f"Wing of {entry.per_purchase}"
                if entry.kind == "wing"
                else f"{entry.per_purchase} ships a purchase"
            )
        return ([Detail(size)] if size else []) + super().details(pick)

    def profile(self, pick: Pick) -> Profile:
        return profiles.profile(pick, self.force)

    def miniatures(self, pick: Pick) -> int:
        """Carried flights are counters, so they need none."""
        return 0 if pick.parent and pick.entry.kind == "wing" else pick.entry.per_purchase

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        entry, tracks = pick.entry, []
        if entry.kind == "wing":
            return (Track("flights", "Flights", entry.per_purchase, empty_state="Destroyed"),)
        for key, states in TRACKED.items():
            if boxes := entry.number(key):
                threshold = entry.number(f"{key}_threshold")
                tracks.append(Track(key, profiles.LABELS[key], boxes, threshold, *states))
        for key, flights in Load(pick, self.force).flights.items():
            tracks.append(Track(key, profiles.flight_name(self.catalogue.entry[key]), flights))
        return tuple(tracks)

    def cards(self) -> Iterator[Card]:
        """A card for each ship and bought wing, by fleet and squadron; then carried flights."""
        groups: dict[str, dict[str, list[Pick]]] = {}
        for pick in self.force.picks:
            squadrons = groups.setdefault(pick.entry.faction, {})
            squadrons.setdefault(squadron_of(pick), []).append(pick)
        carried: dict[str, None] = {}
        for pick in (p for fleet in groups.values() for picks in fleet.values() for p in picks):
            if pick.entry.kind == "ship":
                carried |= dict.fromkeys(Load(pick, self.force).flights)
                yield from self.cards_of(pick, pick.copies * pick.entry.per_purchase)
            elif pick.parent is None:
                yield from self.cards_of(pick, pick.count)
        for key in carried:
            entry = self.catalogue.entry[key]
            profile = replace(self.profile(self.force.trial(entry)), remarks=())
            yield Card(f"carried.{key}", entry.name, profile, group="Carried flights")

    def reminders(self) -> Iterator[Reminder]:
        """A fleet's notes also go with its ships into another list, as allies or in a mix."""
        yield from super().reminders()
        settings = self.force.settings
        guests = [{**settings, "fleet": faction} for faction in factions_in(self.force)]
        for note in self.catalogue.notes:
            when = note.when
            if when and not holds(when, settings) and any(holds(when, one) for one in guests):
                yield Reminder(note.topic, note.text, note.source)

    def calculators(self, board: SideBoard | None) -> tuple[Calculator, ...]:
        from rules.games.acta.table.admiral import searchers  # A verdict needs no table play.

        ships = searchers(board) if board else (0, 0)
        rules = self.force.rules_of(Search)[:1]
        return tuple(rule.calculator(*ships if any(ships) else (1, 0)) for rule in rules)

    def layout(self, cards: tuple[Card, ...]) -> Layout:
        from rules.games.acta.table.fleet import fleet_layout

        return fleet_layout(cards, self.force, self.initiative()[0])

    def matchup(self, other: Self) -> Calculator:
        rows = (
            ("Initiative", self.initiative()[1], other.initiative()[1]),
            ("Victory points on offer", self._on_offer(), other._on_offer()),
        )
        notes = [
            (
                "fan",
                "The points for destroying the whole fleet. Carried flights yield none.",
            )
        ]
        for key in ("level", "hyperspace"):
            if self.force.settings.get(key) != other.force.settings.get(key):
                label = self.catalogue.settings[key].label
                notes.append(
                    ("", f"The lists set “{label}” differently. Each is shown under its own.")
                )
        table = Table("", ("", self.name, other.name), rows)
        return Calculator(
            "matchup", "Before the battle", lambda _: Report(tables=(table,), notes=tuple(notes))
        )

    def _on_offer(self) -> str:
        total, unknown = 0.0, ""
        for scoring in self.force.rules_of(VictoryPoints)[:1]:
            for pick in self.force.picks:
                is_ship = pick.entry.kind == "ship"
                if pick.entry.level and (is_ship or pick.parent is None):
                    worth = scoring.worth(pick, self.force)
                    total += (
                        (worth or 0) * pick.copies * (pick.entry.per_purchase if is_ship else 1)
                    )
                    unknown = " + Ancients (no figure)" if worth is None else unknown
        return f"{total:g}{unknown}"
