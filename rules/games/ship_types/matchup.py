"""The simulator's form."""

import re
from dataclasses import replace

from rules.engine.calculators import Calculator, Field, Report, Values
from rules.engine.force import Force, Pick
from rules.games.ship_types.rulings import MOST_FACES, MOST_HITS, Procedure, Rulings, spelled
from rules.games.ship_types.ships import SIDES, WHOLE_LIST, Ship, deployed, fleets_in, one_line
from rules.games.ship_types.simulator import Simulator

FATES = (("outlive", "Outlive their carrier"), ("lost", "Are lost with their carrier"))


class Matchup:
    """Fought under the first list's rules. Each ship keeps the traits that its own rules give."""

    def __init__(self, forces: tuple[Force, Force], procedure: Procedure, rulings: Rulings) -> None:
        self.forces, self.procedure, self.rulings = forces, procedure, rulings

    def calculator(self) -> Calculator:
        return Calculator(
            "battle",
            "Battle simulator",
            self._run,
            (
                self._side_field(0),
                self._side_field(1),
                _number("battles", "Battles", 10_000, 100, 100_000, "Large fleets fight fewer."),
                _number("seed", "Seed", 1, 0, 999_999_999, "The same seed replays the same log."),
                *self._ruling_fields(),
            ),
            help="The rule's die, number to hit and target chart were not recovered. "
            "The figures here are assumptions: change them to suit your game.",
            heavy=True,
        )

    def _fleets(self, side: int) -> dict[str, tuple[Pick, str]]:
        return {str(n): pair for n, pair in enumerate(fleets_in(self.forces[side]).items(), 1)}

    def _side_field(self, side: int) -> Field:
        fleets = ((key, name) for key, (_, name) in self._fleets(side).items())
        return Field(
            f"fleet_{SIDES[side].lower()}",
            f"Side {SIDES[side]}",
            "choice",
            WHOLE_LIST,
            ((WHOLE_LIST, "The whole list"), *fleets),
            help=self.forces[side].roster.title,
        )

    def _ruling_fields(self) -> tuple[Field, ...]:
        rulings = self.rulings
        fate = "outlive" if rulings.fighters_outlive_carrier else "lost"
        targets = (
            Field(f"targets_{k}", f"Targets of {k.upper()}", "text", spelled(order))
            for k in self.procedure.firing_order
            for order in [rulings.targets.get(k, ())]
        )
        return (
            _number("die", "Faces of the die", rulings.die, 2, MOST_FACES),
            _number("to_hit", "Number to hit", rulings.to_hit, 1, MOST_FACES, "This or more."),
            _number("hits", "Hits to destroy", rulings.hits, 1, MOST_HITS, "After any shield."),
            Field("fighters", "Fighters", "choice", fate, FATES),
            *targets,
        )

    def _side(self, side: int, given: Values) -> tuple[str, list[Ship]]:
        force, chosen = self.forces[side], str(given[f"fleet_{SIDES[side].lower()}"])
        title = one_line(force.roster.title)
        if chosen == WHOLE_LIST:
            return title, deployed(force, None, side)
        fleet, name = self._fleets(side)[chosen]
        return f"{title}, {name}", deployed(force, fleet, side)

    def _run(self, given: Values) -> Report:
        changes = {
            **{key: given[key] for key in ("die", "to_hit", "hits")},
            "fighters_outlive_carrier": given["fighters"] == "outlive",
            "targets": {
                key: tuple(re.findall(r"[^\s,;>]+", str(given[f"targets_{key}"]).lower()))
                for key in self.procedure.firing_order
            },
        }
        (a, ours), (b, theirs) = self._side(0, given), self._side(1, given)
        rulings = self.rulings.model_copy(update=changes)
        simulator = Simulator((a, b), (*ours, *theirs), self.procedure, rulings)
        report = simulator.report(int(given["battles"] or 0), int(given["seed"] or 0))
        first, second = (force.catalogue for force in self.forces)
        if first.digest == second.digest:
            return report
        note = f"The lists' rules differ. The battle follows side A's: {first.name}."
        return replace(report, notes=(("", note), *report.notes))


def _number(key: str, label: str, value: int, low: int, high: int, hint: str = "") -> Field:
    return Field(key, label, "int", value, minimum=low, maximum=high, help=hint)
