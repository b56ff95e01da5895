"""The battle simulator: it limits the work, fights the battles and writes the report."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import TYPE_CHECKING

from rules.engine.calculators import Chart, Report
from rules.engine.limits import Refused, TooLarge
from rules.engine.text import counted
from rules.games.ship_types.log import Log
from rules.games.ship_types.rulings import Procedure, Rulings, spelled
from rules.games.ship_types.ships import SIDES, Ship

if TYPE_CHECKING:
    from rules.games.ship_types.battles import Battles

#: Bounds on time, in the shots that `Simulator.shots` reckons: for one battle, and for a request.
MOST_SHOTS_A_BATTLE = 6_000
MOST_SHOTS = 8_000_000
#: A bound on memory: ships times battles.
MOST_SHIPS = 1_500_000
Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Simulator:
    names: tuple[str, str]
    ships: tuple[Ship, ...]
    procedure: Procedure
    rulings: Rulings

    def report(self, asked: int, seed: int) -> Report:
        number = min(asked, self.most_battles())
        battles = self._fought(number, seed)
        wins = [battles.wins(side) for side in (0, 1)]
        odds = [f"{won / number:.1%} ± {100 * margin(won, number):.1f}" for won in wins]
        ahead = int(wins[1] > wins[0])
        headline = f"{self._label(ahead)} wins {odds[ahead]}"
        if abs(wins[0] / number - 0.5) <= margin(wins[0], number):
            headline = f"Too close to call: {headline}"
        fought = f"{number:,}" + (f" (capped from {asked:,})" if number < asked else "")
        return Report(
            headline,
            figures=(
                *((f"{self._label(side)} wins", odds[side]) for side in (0, 1)),
                ("Battles", fought),
                ("Rounds, on average", f"{battles.rounds.mean():.1f}"),
            ),
            charts=tuple(self._chart(battles, side) for side in (0, 1)),
            notes=tuple(self._notes(number, asked)),
            log=self.log(seed),
        )

    def log(self, seed: int) -> str:
        """The same sides, rulings and seed give the same log, however many battles are asked."""
        heading = [f"Ship Types battle, seed {seed}"]
        for side in (0, 1):
            sizes = ", ".join(f"{n} {kind.upper()}" for kind, n in self._sizes(side).items())
            heading.append(f"{self._label(side)} ({sizes})")
            heading += [f"  {s.code} is {s.name}" for s in self.ships if s.side == side and s.name]
        heading += [f"Assumed: {text}" for text in self._assumptions()]
        log = Log(heading, self.rulings.hits)
        battle = self._fought(1, seed, log)
        return log.closed(battle.survivors(), int(battle.rounds[0]))

    def most_battles(self) -> int:
        """Raises Refused if even one battle could not be fought to its end."""
        classes = self.procedure.firing_order
        self.rulings.require_an_end(classes)
        for side in (0, 1):
            if not any(ship.side == side for ship in self.ships):
                raise Refused(f"{self._label(side)} has no ships. Add some, or choose another.")
        if strays := sorted({ship.kind for ship in self.ships} - set(classes)):
            raise Refused(f"The firing order of side A's rules has no place for {spelled(strays)}.")
        if (shots := self.shots()) > MOST_SHOTS_A_BATTLE:
            raise TooLarge(
                f"One such battle could take about {shots:,} shots; the limit is "
                f"{MOST_SHOTS_A_BATTLE:,}. Choose smaller fleets, or make ships easier to destroy."
            )
        return min(MOST_SHOTS // shots, MOST_SHIPS // len(self.ships))

    def shots(self) -> int:
        """The mean number of shots to destroy every ship, each by the enemy worst at it."""
        die, total = self.rulings.die, 0.0
        chance = (die - self.rulings.to_hit + 1) / die
        facing_light = {1 - ship.side for ship in self.ships if ship.light_weapons}
        for ship in self.ships:
            misses = self.procedure.light_weapons_miss if ship.side in facing_light else {}
            if (lost := misses.get(ship.kind, 0)) >= die:
                raise Refused(
                    f"On a d{die}, light weapons never harm a {ship.kind.upper()}, so a battle "
                    "might never end. Use a larger die."
                )
            total += (ship.shields + self.rulings.hits) / (chance * (1 - lost / die))
        return round(total)

    def _fought(self, number: int, seed: int, log: Log | None = None) -> "Battles":
        # Imported here, because numpy would slow the start of every command.
        from rules.games.ship_types.battles import Battles

        battles = Battles(self.ships, self.procedure, self.rulings, number, seed, log)
        battles.fight()
        return battles

    def _label(self, side: int) -> str:
        return f"{SIDES[side]}: {self.names[side]}"

    def _sizes(self, side: int) -> dict[str, int]:
        sizes = Counter(ship.kind for ship in self.ships if ship.side == side)
        return {kind: sizes[kind] for kind in self.procedure.firing_order if sizes[kind]}

    def _chart(self, battles: "Battles", side: int) -> Chart:
        bars = []
        for kind, size in self._sizes(side).items():
            mean = battles.mean_survivors(side, kind)
            bars.append((kind.upper(), mean / size, f"{mean:.2f} of {size}"))
        return Chart(f"Average survivors of {self._label(side)}", tuple(bars))

    def _assumptions(self) -> Iterator[str]:
        rulings = self.rulings
        yield f"A shot hits on {rulings.to_hit} or more on a d{rulings.die}."
        yield f"It takes {counted(rulings.hits, 'hit')} to destroy a ship with no shield."
        fate = "outlive" if rulings.fighters_outlive_carrier else "are lost with"
        yield f"Fighters {fate} their carrier."
        firers: dict[tuple[str, ...], list[str]] = {}
        for kind in self.procedure.firing_order:
            firers.setdefault(rulings.targets[kind], []).append(kind)
        for order, kinds in firers.items():
            who = "every class" if len(firers) == 1 else spelled(kinds)
            yield f"The target order of {who} is {spelled(order)}."

    def _notes(self, number: int, asked: int) -> Iterator[tuple[str, str]]:
        if number < asked:
            capped = f"{number:,} battles were fought, not {asked:,}"
            yield "", f"{capped}: that is the limit for these fleets under these rulings."
        yield "", "The margin is in percentage points, at 95% confidence."
        yield "", "Survivors are averaged over all battles, won or lost. The log is one battle."
        yield from ((self.rulings.row.source, text) for text in self._assumptions())
        procedure = self.procedure
        yield procedure.row.source, f"The firing order is {spelled(procedure.firing_order)}."
        yield procedure.row.source, f"Light weapons: {procedure.light_weapons}."


def margin(wins: int, battles: int) -> float:
    """The 95% margin of error, by Wilson's interval, which is above 0 even if one side won all."""
    share, spread = wins / battles, Z * Z / battles
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return half + abs(centre - share)
