"""The refuelling planner: its figures, its form and its report."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rules.engine import wording
from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.catalogue import Catalogue, Figure
from rules.engine.force import Force, Pick
from rules.engine.limits import Refused
from rules.engine.rule import Rule
from rules.engine.sheet import Table
from rules.engine.table.board import SideBoard
from rules.engine.text import counted, listed
from rules.games.vargr.fleet import called, carried, is_type, jumpers, of_kind
from rules.games.vargr.fuel import Plan, Source, Squadron, plan
from rules.games.vargr.table import FULL, TANKS

PORTS = (*((port, f"Class {port.upper()}") for port in "abcde"), ("x", "Class X, or none"))
DEPOTS = (("none", "None"), ("friendly", "Friendly or neutral"), ("enemy", "Enemy-occupied"))
SYSTEM = (
    Field("starport", "Starport", "choice", "x", PORTS),
    Field("depot", "Naval depot", "choice", "none", DEPOTS),
    Field("gas_giant", "Gas giant", "bool", False),
    Field("water", "Water on the world", "bool", False),
    Field("base", "Naval or scout base", "bool", False),
    Field("unfriendly", "Unfriendly world", "bool", False),
    Field("enemy_port", "Enemy holds the starport and bases", "bool", False),
    Field("enemy_troops", "Enemy troops on the world", "bool", False),
    Field("enemy_sdbs", "Active enemy SDBs", "bool", False),
)
INTERDICTED = Field("interdicted", "Interdicted, and no Vargr unit has come", "bool", False)


class Survivors(NamedTuple):
    """How many copies of each selection are left, and how many of those are marked empty."""

    left: Counter[str]
    empty: Counter[str]
    #: What the report says of the game so far.
    notes: tuple[tuple[str, str], ...] = ()


class Refuelling(Rule):
    """Who can refuel from each source at once (the game's “no time”).

    Given a week, any source serves the whole fleet.
    """

    kind = "refuelling"
    self_contained = True
    exclusive = True
    gas_giant: tuple[str, ...]
    water: tuple[str, ...]
    depot: tuple[str, ...]
    starports: dict[str, Figure]
    base: Figure
    bound_by_interdiction: tuple[str, ...] = ()

    def sources(self, system: Values) -> Iterator[Source]:
        barred, welcome = system.get("interdicted"), not system["unfriendly"]
        if system["gas_giant"]:
            yield Source("Gas giant", suits=self.gas_giant)
        if system["water"] and welcome and not barred:
            yield Source("Water", suits=self.water)
        if system["depot"] == "friendly":
            yield Source("Naval depot", suits=self.depot)
        if welcome and not any(system[key] for key in ("enemy_port", "enemy_troops", "enemy_sdbs")):
            grade = str(system["starport"])
            port = 0 if barred else self.starports.get(grade, 0)
            if system["base"] and self.base > port:
                yield Source("Naval or scout base", self.base)
            elif port:
                yield Source(f"Class {grade.upper()} starport", port)

    def calculator(self, force: Force, board: SideBoard | None) -> Calculator:
        survivors = _survivors(force, board)
        left, empty = survivors.left, survivors.empty
        bound = force.settings.get("faction") in self.bound_by_interdiction
        empties = (
            Field(
                key,
                f"Already empty: {called(force, pick)}",
                "int",
                empty[pick.id],
                (),
                0,
                left[pick.id],
            )
            for key, pick in _keyed(force).items()
            if is_type(pick, "tanker") and left[pick.id]
        )
        return Calculator(
            "refuelling",
            "Refuelling",
            partial(self._report, force, survivors),
            (*SYSTEM, *([INTERDICTED] if bound else []), *empties),
            "Say what the system offers. The plan empties as few tankers as it can.",
        )

    def _report(self, force: Force, survivors: Survivors, system: Values) -> Report:
        left = survivors.left
        fleet, sources = list(_squadrons(force, left, system)), list(self.sources(system))
        if not fleet:
            raise Refused("This fleet has no squadron that needs fuel.")
        best = plan(fleet, sources)
        notes = [
            ("ruling", "Every squadron that is not carried is taken to need fuel."),
            *survivors.notes,
        ]
        if not best.dry:
            headline, emptied = "Refuels in no time", len(best.emptied)
            tables = [_draws(force, left, fleet, best.draws, "Who draws on what")]
            if best.emptied:
                tables.append(_emptied(best))
            if best.emptied and sources:
                notes.append(("printed", "A week here would serve everyone, and empty no tanker."))
        elif sources:
            headline, emptied = "Refuels in a week", 0
            draws = dict.fromkeys(fleet, sources[0].name)
            tables = [_draws(force, left, fleet, draws, "Who draws on what")]
        else:
            headline, emptied = "Cannot refuel here", len(best.emptied)
            tables = [_draws(force, left, fleet, best.draws, "The most that can be served")]
            if any(squadron.refills for squadron in fleet):
                notes.append(("printed", "A jump bridge can serve as many again next week."))
        figures = (
            (
                "Can be served in no time",
                f"{len(best.draws):,} of {counted(len(fleet), 'squadron')}",
            ),
            ("Tankers emptied", f"{emptied:,}"),
        )
        return Report(headline, figures, tuple(tables), notes=tuple(notes))

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        sources = {"A gas giant": self.gas_giant, "Water": self.water, "A naval depot": self.depot}
        for source, suits in sources.items():
            names = map(wording.inline, wording.choice_names("streamlining", suits, catalogue))
            served = f"squadrons whose streamlining is {listed(names, 'or')}" if suits else "nobody"
            yield f"{source} refuels {served} in no time."
        ports = listed(f"{n} at class {grade.upper()}" for grade, n in self.starports.items())
        yield f"The squadrons that a starport refuels in no time are {ports or 'none'}."
        yield f"A naval or scout base refuels {counted(self.base, 'squadron')} in no time."
        yield "Given a week, any of these refuels the whole fleet."
        yield (
            "A starport and bases do not add up, and are closed by enemy troops on the world or "
            "active enemy SDBs. Unfriendly worlds and enemy facilities give nothing."
        )
        if bound := wording.faction_names(self.bound_by_interdiction, catalogue):
            yield f"Interdiction closes the starport and the water to {bound}."


def _survivors(force: Force, board: SideBoard | None) -> Survivors:
    squadrons = Counter({pick.id: pick.copies for pick in of_kind(force, "squadron")})
    if board is None:
        return Survivors(squadrons, Counter())
    cards = [card for card in board.cards_in_action() if card.selection in squadrons]
    notes = []
    if lost := squadrons.total() - len(cards):
        notes.append(("", f"This leaves out the {counted(lost, 'squadron')} lost in this game."))
    reduced = (force.pick[card.selection] for card in cards if board.marked(card, FULL.key))
    if any(is_type(pick, "tanker") or is_type(pick, "jump-bridge") for pick in reduced):
        text = "A tanker or bridge that was reduced in this game serves by its defence in the list."
        notes.append(("missing", text))
    return Survivors(
        Counter(card.selection for card in cards),
        Counter(card.selection for card in cards if board.marked(card, TANKS.key)),
        tuple(notes),
    )


def _keyed(force: Force) -> dict[str, Pick]:
    """The squadrons that need fuel, keyed by the name of their “already empty” form field."""
    return {f"empty_{number}": pick for number, pick in enumerate(jumpers(force), 1)}


def _squadrons(force: Force, left: Counter[str], system: Values) -> Iterator[Squadron]:
    lines = _keyed(force)
    names = Counter(called(force, pick) for pick in lines.values())
    seen = Counter[str]()
    for key, pick in lines.items():
        name = called(force, pick)
        seen[name] += 1
        name += f" (no. {seen[name]})" if names[name] > 1 else ""
        bridge, empty = is_type(pick, "jump-bridge"), int(system.get(key) or 0)
        for copy in range(left[pick.id]):
            full = bridge or (is_type(pick, "tanker") and copy >= empty)
            serves = pick.number("defence") if full else None
            yield Squadron(name, str(pick.options.get("streamlining")), serves, bridge)


def _draws(
    force: Force, left: Counter[str], fleet: list[Squadron], draws: dict[Squadron, str], title: str
) -> Table:
    rows = Counter((squadron.name, draws.get(squadron, "Nothing")) for squadron in fleet)
    for pick in filter(carried, of_kind(force, "squadron")):
        berths = left[pick.parent.id] * pick.count if pick.parent else 0
        aboard = min(left[pick.id], berths)
        rows[called(force, pick), "Its carrier's fuel"] += aboard
        rows[called(force, pick), "Nothing: its carrier is lost"] += left[pick.id] - aboard
    return Table(
        title,
        ("Squadron", "Number", "Draws on"),
        tuple((name, f"{number:,}", source) for (name, source), number in rows.items() if number),
    )


def _emptied(best: Plan) -> Table:
    tankers = Counter(tanker.name for tanker in best.emptied)
    rows = tuple((name, f"{number:,}") for name, number in tankers.items())
    return Table("Empty afterwards", ("Tanker", "Number"), rows)
