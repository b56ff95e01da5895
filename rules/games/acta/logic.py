"""The facts, headings and cards of A Call to Arms."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.catalogue import Entry
from rules.engine.force import Pick
from rules.engine.logic import Facts, Logic
from rules.engine.sheet import Card, Profile, Track
from rules.engine.text import counted, titled
from rules.games.acta import profiles
from rules.games.acta.budget import Allocation
from rules.games.acta.craft import Load
from rules.games.acta.fleets import Allies, factions_in
from rules.games.acta.play import Initiative

BRIEF = ("Speed", "Hull", "Damage", "Crew", "Dogfight")


class Acta(Logic):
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

    def facts(self) -> Facts:
        fleet = self.catalogue.faction.get(str(self.force.settings.get("fleet")))
        initiative, aside = fleet.initiative if fleet else None, ""
        for rule in self.force.rules_of(Initiative):
            if rule.attacking is not None:
                if self.force.scenario and self.force.scenario.attacking:
                    initiative, aside = rule.attacking, " (attacking)"
                else:
                    aside = f" ({rule.attacking:+} when attacking)"
            if rule.without_queen is not None:
                aside = f" ({rule.without_queen:+} with no queen left)"
        ships = sum(
            p.copies * p.entry.per_purchase for p in self.force.picks if p.entry.kind == "ship"
        )
        highlights = [] if initiative is None else [("Initiative", f"{initiative:+}{aside}")]
        return Facts(
            {"initiative": initiative, "fleets": factions_in(self.force), "ships": ships},
            (*highlights, ("Ships", f"{ships:,}")),
        )

    def heading(self, pick: Pick) -> str:
        return self.catalogue.faction_name(pick.entry.faction)

    def offer_group(self, entry: Entry) -> tuple[int, str]:
        levels = self.force.rules_of(Allocation)[0].levels
        rank = levels.index(entry.level) if entry.level in levels else len(levels)
        name = titled(entry.level) or "Not for sale"
        if any(entry.faction in allies.factions for allies in self.force.rules_of(Allies)):
            return 100 - rank, f"Allies: {name}"
        return -rank, name

    def brief(self, entry: Entry) -> str:
        figures = profiles.figures(entry)
        parts = [f"{label} {figures[label]}" for label in BRIEF if label in figures]
        return " · ".join(parts)

    def detail(self, pick: Pick) -> str:
        entry, size = pick.entry, ""
        if pick.parent:
            size = "swapped in" if entry.kind == "wing" else "aboard"
        elif entry.per_purchase > 1:
            size = (
                f"Wing of {entry.per_purchase}"
                if entry.kind == "wing"
                else f"{entry.per_purchase} ships a purchase"
            )
        return " · ".join(filter(None, (size, super().detail(pick))))

    def profile(self, pick: Pick) -> Profile:
        return profiles.profile(pick, self.force)

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        entry, tracks = pick.entry, []
        if entry.kind == "wing":
            return (Track("flights", "Flights", entry.per_purchase, empty_state="Destroyed"),)
        if entry.damage:
            tracks.append(
                Track(
                    "damage",
                    "Damage",
                    entry.damage,
                    entry.damage_threshold,
                    "Crippled",
                    "Destroyed",
                )
            )
        if entry.crew:
            tracks.append(
                Track("crew", "Crew", entry.crew, entry.crew_threshold, "Skeleton crew", "Adrift")
            )
        for key, flights in Load(pick, self.force).flights.items():
            tracks.append(Track(key, profiles.flight_name(self.catalogue.entry[key]), flights))
        return tuple(tracks)

    def cards(self) -> Iterator[Card]:
        """A card for each ship and bought wing, by fleet; then one for each carried type."""
        headings = list(dict.fromkeys(map(self.heading, self.force.picks)))
        carried: dict[str, None] = {}
        for pick in sorted(self.force.picks, key=lambda pick: headings.index(self.heading(pick))):
            if pick.entry.kind == "ship":
                carried |= dict.fromkeys(Load(pick, self.force).flights)
                yield from self.cards_of(pick, pick.copies * pick.entry.per_purchase)
            elif pick.parent is None:
                yield from self.cards_of(pick, pick.count)
        for key in carried:
            entry = self.catalogue.entry[key]
            profile = replace(self.profile(self.force.trial(entry)), remarks=())
            yield Card(f"carried.{key}", entry.name, profile, group="Carried flights")
