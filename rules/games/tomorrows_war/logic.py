"""What Tomorrow's War derives from an army: its facts, its cards and the adviser's taste."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Self

from rules.engine import values
from rules.engine.calculators import Calculator, Report
from rules.engine.catalogue import Entry
from rules.engine.force import Pick
from rules.engine.logic import Facts, Logic
from rules.engine.plan import Plan, Proportion
from rules.engine.roster import Value
from rules.engine.sheet import Card, Profile, Table, Track
from rules.engine.table.layout import Layout
from rules.engine.text import counted
from rules.engine.verdict import Detail, joined
from rules.games.tomorrows_war import platoon, profiles, table
from rules.games.tomorrows_war.constraints import AirDefence

#: The options that a list's line shows.
DETAILS = (
    *("class", "movement", "figures", "quality", "morale"),
    *("firepower", "protection", "tech_level", "reinforcement"),
)


class TomorrowsWar(Logic):
    leans = {"big": "Costly units", "many": "Many units", "fighters": "Air power"}
    switches = ("reinforcement",)

    def appeal(self, pick: Pick, share: float, lean: str) -> float:
        return platoon.appeal(pick, share, lean)

    def usual_number(self, pick: Pick) -> int:
        return platoon.USUAL_NUMBERS.get(pick.entry.kind, 1)

    def proportions(self, plan: Plan, lean: str) -> Iterator[Proportion]:
        return platoon.proportions(plan, self.tally, lean)

    def headline(self) -> str:
        level = self.force.settings.get("tech_level")
        return f"{counted(self.tally.limit or 0, 'point')} · Tech level {level}"

    def facts(self) -> Facts:
        settings = self.catalogue.settings
        shown = ("initiative", "supply", "grid", "air_control")
        return Facts(
            dict(self.tally.sections),
            tuple(
                (settings[key].label, values.label(settings[key], self.force.settings[key]))
                for key in shown
                if key in settings
            ),
        )

    def unpriced(self) -> Iterator[str]:
        yield from super().unpriced()
        # Killer Instinct has no price of its own: the player enters it as an attribute.
        for pick in self.force.purchases:
            trait = self.catalogue.options_of[pick.entry.key].get("killer_instinct")
            priced = any(child.entry.kind in ("attribute", "extra") for child in pick.children)
            bare = not priced and not pick.entry.presets
            ticked = bare and pick.options.get("killer_instinct")
            if trait and ticked and self.tally.price_of(pick, trait.key, True) is None:
                yield trait.label

    def offer_group(self, entry: Entry) -> tuple[int, str]:
        groups = list(dict.fromkeys(other.group for other in self.catalogue.entries))
        return groups.index(entry.group), entry.group

    def brief(self, entry: Entry) -> str:
        if entry.kind not in (*profiles.EQUIPMENT, "morale"):
            return super().brief(entry)
        return joined(self._details(entry, entry.presets))

    def details(self, pick: Pick) -> list[Detail]:
        if pick.entry.kind == "extra":
            return []
        # `brief` gives the figures of ready-made equipment.
        fixed = pick.entry.presets if pick.entry.kind in profiles.EQUIPMENT else {}
        return self._details(pick.entry, {k: v for k, v in pick.options.items() if k not in fixed})

    def _details(self, entry: Entry, chosen: Mapping[str, Value]) -> list[Detail]:
        options = self.catalogue.options_of[entry.key]
        shown = [key for key in DETAILS if (key, entry.kind) != ("morale", "vehicle")]
        found = [Detail(values.phrase(options[k], chosen[k]), k) for k in shown if chosen.get(k)]
        return found + [Detail("For every figure")] * (chosen.get("per") == "figure")

    def profile(self, pick: Pick) -> Profile:
        if pick.entry.kind == "salvo":
            return profiles.of_salvo(pick, super().profile(pick), self.catalogue)
        if pick.entry.kind not in profiles.UNITS:
            return super().profile(pick)
        plain = self.plain_profile(pick, profiles.SHOWN_APART)
        return profiles.of_unit(pick, plain, self.catalogue)

    def miniatures(self, pick: Pick) -> int:
        on_the_table = pick.entry.kind in ("leader", "infantry", "vehicle", "transport")
        return pick.number("figures") or int(on_the_table)

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        if pick.entry.kind in ("infantry", "leader"):
            figures = pick.number("figures") or 1
            return (Track(table.FIGURES, "Figures", figures, empty_state="Wiped out"),)
        if pick.entry.kind in ("vehicle", "transport"):
            return (Track(table.DESTROYED, "Destroyed", 1, empty_state="Destroyed", switch=True),)
        if pick.entry.kind == "salvo":
            return (Track(table.USES, "Salvos", pick.count, empty_state="Spent"),)
        if "one-call" in pick.entry.tags:
            return (Track(table.USES, "Calls", pick.count, empty_state="Spent"),)
        return ()

    def cards(self) -> Iterator[Card]:
        """A card for each unit. All of one salvo or strike share a card, with a box for each."""
        tally, order = self.tally, [*self.tally.sections, ""]
        for pick in sorted(self.force.purchases, key=lambda p: order.index(tally.section_key(p))):
            if pick.entry.kind == "salvo" or "one-call" in pick.entry.tags:
                card = next(self.cards_of(pick, 1))
                yield replace(card, cost=self.tally.cost(pick))
            else:
                yield from self.cards_of(pick, pick.count)

    def layout(self, cards: tuple[Card, ...]) -> Layout:
        return table.layout(self.force, cards)

    def matchup(self, other: Self) -> Calculator | None:
        if not (rules := self.force.rules_of(AirDefence)):
            return None
        pairs = ((self.force, other.force), (other.force, self.force))
        row = ("Air defence", *(rules[0].between(*pair) for pair in pairs))
        notes = rules[0].notes()
        report = Report(tables=(Table("", ("", self.name, other.name), (row,)),), notes=notes)
        return Calculator("matchup", "Before the battle", lambda _: report)
