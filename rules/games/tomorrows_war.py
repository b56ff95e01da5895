"""Tomorrow's War, under the Balance Project's points."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from rules.engine import values, wording
from rules.engine.calculators import Calculator, Report
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.logic import Facts, Logic
from rules.engine.plan import Plan
from rules.engine.roster import Value
from rules.engine.rule import Rule, Tally
from rules.engine.sheet import Card, Profile, Table, Track
from rules.engine.text import counted, listed
from rules.engine.verdict import Detail, Problem


class ArmourClass(Rule):
    """An armour die in `needs` may be used only by the classes given for it."""

    kind = "armour-class"
    self_contained = True
    facings: tuple[str, ...]
    needs: dict[str, tuple[str, ...]]

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.picks:
            dice = (values.split_dice(pick.options.get(facing)) for facing in self.facings)
            for die in sorted({found[1] for found in dice if found}):
                chassis = pick.options.get("class")
                if die in self.needs and chassis not in (None, *self.needs[die]):
                    classes = listed(self.needs[die], "or")
                    yield self.problem(
                        f"{pick.label} is {chassis} class, and {die} armour needs {classes}.",
                        "Use a smaller armour die, or a heavier class.",
                        pick,
                    )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        for die, classes in self.needs.items():
            names = listed(
                map(wording.inline, wording.choice_names("class", classes, catalogue)), "or"
            )
            yield f"Armour of {die} needs a {names} vehicle."
        facings = listed(wording.option_name(key, catalogue) for key in self.facings)
        yield f"That holds for {facings}."


class UsualQuality(Rule):
    """The army's initiative is one of the most common qualities among its units."""

    kind = "usual-quality"
    self_contained = True
    match: Match

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        units = Counter[str]()
        for pick in force.matching(self.match):
            units[str(pick.options.get("quality"))] += pick.copies
        usual = [die for die, number in units.items() if number == max(units.values())]
        if usual and (initiative := force.settings.get("initiative")) not in usual:
            yield self.problem(
                f"Initiative is {initiative}, but the most common unit quality is "
                f"{listed(usual, 'or')}.",
                f"Most armies would have more {initiative} units."
                if "initiative" in force.locked
                else f"Most armies would set initiative to {listed(usual, 'or')}.",
                setting="initiative",
            )

    def constrain(self, plan: Plan) -> None:
        def of(die: Value) -> dict[int, float]:
            return plan.total(lambda p: p.matches(self.match) and p.options.get("quality") == die)

        usual = plan.force.settings.get("initiative")
        for die in dict.fromkeys(p.options.get("quality") for p in plan.force.matching(self.match)):
            if die != usual:
                plan.at_least({**of(usual), **dict.fromkeys(of(die), -1)}, 0)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        units = wording.matched(self.match, catalogue)
        yield f"An army's initiative usually matches the most common quality among its {units}."


class AirDefence(Rule):
    """Each army's air defence, by how far its air control is above the other's."""

    kind = "air-defence"
    self_contained = True
    exclusive = True
    #: From the furthest below to the furthest above.
    levels: tuple[str, ...]

    def verify(self, catalogue: Catalogue) -> None:
        setting = catalogue.settings.get("air_control")
        if setting is None or len(self.levels) != 2 * len(setting.choices) - 1:
            raise ValueError("it needs a level for each difference in air control")

    def between(self, own: Force, other: Force) -> str:
        order: list[Value] = [value for value, _ in own.catalogue.settings["air_control"].choices]
        ours, theirs = (force.settings.get("air_control") for force in (own, other))
        if theirs not in order:
            return "Not known"
        return self.levels[len(order) - 1 + order.index(ours) - order.index(theirs)]

    def notes(self) -> tuple[tuple[str, str], ...]:
        """What one step gives is our ruling, unless a club has changed the levels."""
        if not (middle := len(self.levels) // 2):
            return ()
        above, below = self.levels[middle + 1].lower(), self.levels[middle - 1].lower()
        text = f"One step apart in air control gives {above} and {below} air defence."
        return (("house" if self.row.source == "house" else "ruling", text),)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        middle, levels = len(self.levels) // 2, [wording.inline(level) for level in self.levels]
        yield f"With the same air control as the enemy, an army's air defence is {levels[middle]}."
        if middle:
            steps = f"{listed(range(1, middle + 1), 'or')} step{'s' * (middle > 1)}"
            yield f"With {steps} more, it is {listed(levels[middle + 1 :], 'or')}."
            yield f"With {steps} less, it is {listed(levels[middle - 1 :: -1], 'or')}."


class TomorrowsWar(Logic):
    leans = {"big": "Costly units", "many": "Many units", "fighters": "Air power"}
    switches = ("reinforcement",)

    def appeal(self, pick: Pick, share: float, lean: str) -> float:
        kind = pick.entry.kind
        liking = {"infantry": 3, "vehicle": 3, "leader": 0.5, "system": 0.7}.get(kind, 1)
        if pick.options.get("reinforcement"):
            liking *= 0.25
        if lean == "fighters" and kind in ("strike", "transport"):
            liking = 6
        if lean == "many" and kind in ("infantry", "vehicle"):
            liking *= 3
        return float(liking * share ** {"big": 1.5, "many": 0.9}.get(lean, 1))

    def usual_number(self, pick: Pick) -> int:
        return {"infantry": 8, "vehicle": 3, "salvo": 2}.get(pick.entry.kind, 1)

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
        # Killer Instinct has no price of its own: the player enters it as an extra.
        for pick in self.force.purchases:
            trait = self.catalogue.options_of[pick.entry.key].get("killer_instinct")
            bare = not pick.children and not pick.entry.presets
            ticked = bare and pick.options.get("killer_instinct")
            if trait and ticked and self.tally.price_of(pick, trait.key, True) is None:
                yield trait.label

    def offer_group(self, entry: Entry) -> tuple[int, str]:
        groups = list(dict.fromkeys(other.group for other in self.catalogue.entries))
        return groups.index(entry.group), entry.group

    def details(self, pick: Pick) -> list[Detail]:
        if pick.entry.kind == "extra":
            return []
        options = self.catalogue.options_of[pick.entry.key]
        shown = ("class", "movement", "figures", "quality", "tech_level", "reinforcement")
        return [
            Detail(values.phrase(options[key], pick.options[key]), key)
            for key in shown
            if pick.options.get(key)
        ]

    def profile(self, pick: Pick) -> Profile:
        profile = super().profile(pick)
        extras = [
            (f"{child.count} \u00d7 " if child.count > 1 else "")
            + (child.selection.name.strip() or child.entry.name)
            for child in pick.children
        ]
        return replace(profile, traits=(*profile.traits, *extras))

    def miniatures(self, pick: Pick) -> int:
        on_the_table = pick.entry.kind in ("leader", "infantry", "vehicle", "transport")
        return pick.number("figures") or int(on_the_table)

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        if pick.entry.kind in ("infantry", "leader"):
            figures = pick.number("figures") or 1
            return (Track("figures", "Figures", figures, empty_state="Wiped out"),)
        if pick.entry.kind in ("vehicle", "transport"):
            return (Track("lost", "Destroyed", 1, empty_state="Destroyed", switch=True),)
        if pick.entry.kind == "salvo":
            return (Track("uses", "Salvos", pick.count, empty_state="Spent"),)
        if "one-call" in pick.entry.tags:
            return (Track("uses", "Calls", pick.count, empty_state="Spent"),)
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

    def matchup(self, other: Self) -> Calculator | None:
        if not (rules := self.force.rules_of(AirDefence)):
            return None
        pairs = ((self.force, other.force), (other.force, self.force))
        row = ("Air defence", *(rules[0].between(*pair) for pair in pairs))
        notes = rules[0].notes()
        report = Report(tables=(Table("", ("", self.name, other.name), (row,)),), notes=notes)
        return Calculator("matchup", "Before the battle", lambda _: report)
