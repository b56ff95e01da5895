"""One battle in plain text, roll by roll."""

from collections.abc import Sequence

from rules.engine.text import counted
from rules.games.ship_types.ships import SIDES, Ship


class Log:
    """Turns the events that `Battles` reports into lines of text."""

    def __init__(self, heading: Sequence[str], hits: int) -> None:
        self.lines, self.hits = list(heading), hits

    def round(self, number: int) -> None:
        self.lines += ["", f"Round {number}"]

    def electronic_warfare(self, side: int, lead: int, roll: int, bonus: int) -> None:
        effect = f"+{bonus} to hit" if bonus else "no effect"
        self.lines.append(
            f"Electronic warfare: {SIDES[side]} leads by {counted(lead, 'scout')}, "
            f"rolls {roll}: {effect}."
        )

    def shot(
        self,
        firer: Ship,
        target: Ship,
        *,
        roll: int,
        bonus: int,
        further: int | None,
        left: int | None,
    ) -> None:
        """`left` is the hits that the target can take after this one, or None for a miss."""
        rolls = f"{roll}+{bonus}" if bonus else str(roll)
        if further is not None:
            rolls += f", light weapons {further}"
        if left is None:
            outcome = "miss"
        elif left >= self.hits:
            outcome = "shield down" if left == self.hits else "shield hit"
        else:
            outcome = "damaged" if left else "destroyed"
        self.lines.append(f"{firer.code} fires at {target.code}, rolls {rolls}: {outcome}.")

    def lost_with_carrier(self, fighter: Ship) -> None:
        assert fighter.carrier
        self.lines.append(f"{fighter.code} is lost with {fighter.carrier.code}.")

    def closed(self, survivors: Sequence[Ship], rounds: int) -> str:
        winner, codes = SIDES[survivors[0].side], ", ".join(ship.code for ship in survivors)
        return "\n".join(
            [*self.lines, "", f"{winner} wins in {counted(rounds, 'round')}. Survivors: {codes}."]
        )
