"""Vargr Incursions: what follows from a fleet's counters."""

from collections.abc import Iterator
from typing import Self

from rules.engine.calculators import Calculator
from rules.engine.force import Pick
from rules.engine.logic import Facts, Logic
from rules.engine.sheet import Card, Profile, Table, Track
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.text import counted
from rules.engine.verdict import Bar, Chit, Detail, Segment
from rules.games.vargr import counters, fleet, pools, table, troops
from rules.games.vargr.guerrillas import Guerrillas
from rules.games.vargr.matchup import Combat, signed
from rules.games.vargr.recruitment import Recruitment
from rules.games.vargr.refuelling import Refuelling
from rules.games.vargr.replacements import Replacements

HEADINGS = {"squadron": "Squadrons", "troops": "Troops", "admiral": "Admirals"}
STATS = {
    "jump": "Jump",
    "attack": "Attack",
    "bombardment": "Bombard",
    "defence": "Defence",
    "factor": "Factor",
    "tech_level": "TL",
    "precedence": "Precedence",
    "planning": "Planning",
}
PLOT_COLUMNS = ("Week", "Date", "Jump to, or hold", "Refuel from", "Load or land")
MOST_PLOT_ROWS = 52


class Vargr(Logic):
    noun = "counter"
    group_label = "Kind"

    def facts(self) -> Facts:
        force = self.force
        squadrons, units = fleet.of_kind(force, "squadron"), fleet.of_kind(force, "troops")
        level, weeks, load = fleet.tech_level(force), fleet.plotting(force), troops.load(force)
        jump = min((pick.number("jump") for pick in fleet.jumpers(force)), default=None)
        room = min((r.room(force) for r in force.rules_of(troops.TroopCapacity)), default=None)
        attack, bombardment = (
            sum(pick.number(key) * pick.copies for pick in squadrons)
            for key in ("attack", "bombardment")
        )
        strength, zeal = (
            sum(troops.strength(force, pick, ancients=ancients) * pick.copies for pick in units)
            for ancients in (False, True)
        )
        shown = (
            ("Tech level", level),
            ("Jump", jump),
            ("Plotting", None if weeks is None else counted(weeks, "week")),
            ("Attack", attack),
            ("Bombardment", bombardment),
            ("Troop load", f"{load:,} of {room:,}" if room else None),
            ("Troop strength", strength or None),
            ("On an Ancients world", zeal if zeal != strength else None),
        )
        return Facts(
            {
                "tech_level": level,
                "jump": jump,
                "plotting": weeks,
                "attack": attack,
                "bombardment": bombardment,
                "troop_load": load,
                "troop_capacity": room,
                "troop_strength": strength,
                "troop_strength_ancients": zeal,
            },
            tuple((label, str(value)) for label, value in shown if value is not None),
            (Bar("Transport", (Segment("Troops", load),), room),) if load or room else (),
        )

    def heading(self, pick: Pick) -> str:
        return HEADINGS.get(pick.entry.kind, "")

    def details(self, pick: Pick) -> list[Detail]:
        return counters.summary(self.force, pick)

    def chit(self, pick: Pick) -> Chit | None:
        return counters.chit(pick)

    def profile(self, pick: Pick) -> Profile:
        force, plain = self.force, super().profile(pick)
        stats = [(STATS[key], f"{pick.number(key):,}") for key in STATS if key in pick.options]
        hull = fleet.chosen(force, pick, "streamlining").lower()
        traits = [fleet.chosen(force, pick, "allegiance"), hull and f"Streamlining: {hull}"]
        remarks = [
            ("Carries", f"{child.count} \u00d7 {fleet.called(force, child)}")
            for child in pick.children
        ]
        if pick.parent:
            remarks.append(("Aboard", fleet.called(force, pick.parent)))
        if pick.entry.kind == "squadron":
            rooms = (rule.room_in(pick) for rule in force.rules_of(troops.TroopCapacity))
            stats += [("Troops", f"{room:,}") for room in rooms if room]
        elif pick.entry.kind == "troops":
            usual, zeal = troops.strength(force, pick), troops.strength(force, pick, ancients=True)
            stats.append(("Fights at", f"{usual:,}"))
            if pick.options.get("kind") != "regular":
                traits.append(f"{fleet.chosen(force, pick, 'kind')} troops")
            if zeal != usual:
                remarks.append(("On an Ancients world", f"Fights at {zeal:,}"))
        elif pick.entry.kind == "admiral":
            stats.append(("Tactical", signed(pick.number("tactical"))))
        remarks += [
            (rule.row.name, rule.row.text)
            for rule in force.rules_of(counters.CounterRemark)
            if pick.matches(rule.match)
        ]
        return Profile(
            stats=(*pick.entry.details, *stats),
            traits=(*filter(None, traits), *plain.traits),
            remarks=(*remarks, *plain.remarks),
        )

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        return table.tracks(self.force, pick)

    def cards(self) -> Iterator[Card]:
        """Carried squadrons fight too, so each has a card."""
        order = {kind: place for place, kind in enumerate(HEADINGS)}
        for pick in sorted(self.force.picks, key=lambda p: order.get(p.entry.kind, len(order))):
            yield from self.cards_of(pick, pick.copies, fleet.title(self.force, pick))

    def worksheets(self) -> tuple[Table, ...]:
        weeks = fleet.plotting(self.force)
        if not weeks:
            return ()
        blank = ("",) * (len(PLOT_COLUMNS) - 1)
        rows = tuple((str(week), *blank) for week in range(1, min(weeks, MOST_PLOT_ROWS) + 1))
        return (Table(f"Plot: {counted(weeks, 'week')} ahead", PLOT_COLUMNS, rows),)

    def calculators(self, board: SideBoard | None) -> tuple[Calculator, ...]:
        force = self.force
        points = int(board.value(pools.REPLACEMENTS, pools.POINTS)) if board else 0
        return (
            *(rule.calculator(force, board) for rule in force.rules_of(Refuelling)[:1]),
            *(rule.calculator(force) for rule in force.rules_of(Replacements)[:1]),
            *(
                c
                for rule in force.rules_of(Recruitment)[:1]
                for c in rule.calculators(force, points)
            ),
            *(rule.calculator() for rule in force.rules_of(Guerrillas)[:1]),
        )

    def matchup(self, other: Self) -> Calculator | None:
        rules = self.force.rules_of(Combat)
        return rules[0].calculator(self.force, other.force) if rules else None

    def layout(self, cards: tuple[Card, ...]) -> Layout:
        return table.layout(self.force, cards)
