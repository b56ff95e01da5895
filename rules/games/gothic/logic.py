"""What Gothic derives from a fleet: totals, ship cards, boarding odds and table play."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Self

from rules.engine.arcs import outline, typed_arcs
from rules.engine.calculators import Calculator
from rules.engine.catalogue import Entry
from rules.engine.force import Pick
from rules.engine.logic import Facts, Logic
from rules.engine.roster import Value
from rules.engine.sheet import Card, Profile, Reminder, Table, Track
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.text import counted
from rules.engine.verdict import Detail, joined
from rules.games.gothic import boarding, table
from rules.games.gothic.boarders import CAPTURED, HULK, PARTIES
from rules.games.gothic.figures import BoardingAction, FighterOperations
from rules.games.gothic.hangar import SQUADRONS
from rules.games.gothic.ramming import Ramming
from rules.games.gothic.wind import SolarWind

TOTALS = {"boarding_parties": "Boarding parties", "fighter_squadrons": "Fighter squadrons"}
#: Options that a ship's card gives in some other way than as a stat.
NOT_STATS = ("cost", "boarding_parties", "fighter_squadrons", "launch_rate")


class Gothic(Logic):
    noun = "ship"

    def facts(self) -> Facts:
        ships = [pick for pick in self.force.picks if pick.entry.kind == "ship"]
        totals = {key: sum(ship.number(key) * ship.copies for ship in ships) for key in TOTALS}
        return Facts(totals, tuple((TOTALS[key], f"{total:,}") for key, total in totals.items()))

    def brief(self, entry: Entry) -> str:
        return super().brief(entry) or joined(_summary(entry.presets))

    def details(self, pick: Pick) -> list[Detail]:
        if pick.entry.kind != "ship":
            return super().details(pick)
        return _summary({k: v for k, v in pick.options.items() if k not in pick.entry.presets})

    def profile(self, pick: Pick) -> Profile:
        if pick.entry.kind != "ship":
            return self.plain_profile(pick)
        plain = self.plain_profile(pick, without=NOT_STATS)
        stats = list(plain.stats)
        for key, label in (("boarding_parties", "Parties"), ("fighter_squadrons", "Fighters")):
            if pick.number(key):
                stats.append((label, str(pick.number(key))))
        tables = tuple(self._weapons(pick))
        return replace(
            plain,
            stats=tuple(stats),
            tables=tables,
            diagram=outline(tables[0].arcs) if tables else None,
            remarks=(*self._fighter_rates(pick), *plain.remarks),
        )

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        if pick.entry.kind != "ship":
            return ()
        race = self.force.settings.get("race")
        hulk = any(rule.leaves_hulk(race) for rule in self.force.rules_of(BoardingAction))
        taken = HULK if hulk else CAPTURED
        tracks = (
            Track("hits", "Hits", pick.number("hits"), empty_state="Destroyed"),
            Track("shields", "Shields", pick.number("shields")),
            Track(PARTIES, "Parties", pick.number("boarding_parties"), empty_state=taken),
            Track(SQUADRONS, "Fighters", pick.number("fighter_squadrons")),
            Track("crippled", "Crippled", 1, switch=True),
        )
        return tuple(track for track in tracks if track.boxes > 0)

    def calculators(self, board: SideBoard | None) -> tuple[Calculator, ...]:
        force = self.force
        return (
            *(boarding.calculator(r, force, board) for r in force.rules_of(BoardingAction)[:1]),
            *(rule.calculator() for rule in force.rules_of(Ramming)[:1]),
            *(rule.calculator(force) for rule in force.rules_of(SolarWind)[:1]),
        )

    def reminders(self) -> Iterator[Reminder]:
        yield from super().reminders()
        for rule in (*self.force.rules_of(Ramming), *self.force.rules_of(SolarWind)):
            text = " ".join((rule.row.text, *rule.sentences(self.catalogue))).strip()
            yield Reminder(rule.row.name, text, rule.row.source)

    def matchup(self, other: Self) -> Calculator | None:
        rules = self.force.rules_of(BoardingAction)
        return boarding.matchup(rules[0], self.force, other.force) if rules else None

    def layout(self, cards: tuple[Card, ...]) -> Layout:
        return table.layout(self.force, cards)

    def _weapons(self, ship: Pick) -> Iterator[Table]:
        weapons = [line for line in ship.children if line.entry.kind == "weapon"]
        rows = tuple(
            (
                (f"{line.count} \u00d7 " if line.count > 1 else "")
                + (line.selection.name.strip() or line.entry.name),
                *(str(line.options.get(key) or "\u2013") for key in ("range", "strength", "arc")),
            )
            for line in weapons
        )
        arcs = tuple(typed_arcs(str(line.options.get("arc") or "")) for line in weapons)
        if rows:
            yield Table("", ("Weapon", "Range", "Strength", "Arc"), rows, arcs, arc_column=3)

    def _fighter_rates(self, ship: Pick) -> Iterator[tuple[str, str]]:
        rate = ship.number("launch_rate")
        for rule in self.force.rules_of(FighterOperations)[:1] if rate else ():
            for label, ordered in (("Each turn", False), ("On Launch Fighters", True)):
                out, back = (f(rate, ordered=ordered) for f in (rule.launches, rule.landings))
                yield label, f"launches {out}, lands {back}"


def _summary(options: Mapping[str, Value]) -> list[Detail]:
    nouns = (
        ("hits", "hit", "hits"),
        ("boarding_parties", "party", "parties"),
        ("fighter_squadrons", "squadron", "squadrons"),
    )
    parts = [
        Detail(counted(number, one, many), key)
        for key, one, many in nouns
        if isinstance(number := options.get(key), int) and number
    ]
    return [*parts, Detail("Assault", "assault")] if options.get("assault") else parts
