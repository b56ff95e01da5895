"""The damage and crew of those criticals whose losses are rolled."""

from collections.abc import Callable

from rules.engine.table.formulas import (
    Formula,
    entered,
    joined,
    own,
    text,
    total,
    when,
)
from rules.engine.table.layout import Action, Effect, Input
from rules.games.acta.table.critical_table import CRITICALS, Critical


def rolled_losses(*, first_one: bool) -> Action:
    keys, times = ("damage",) if first_one else ("damage", "crew"), own("to-multiply")

    def by_critical(words: Callable[[Critical], Formula | str]) -> Formula:
        rolled = ((n, c) for n, c in enumerate(CRITICALS) if c.rolled)
        return text(*(when(own("to-roll").equals(n), words(c)) for n, c in rolled))

    def dice(critical: Critical) -> str:
        return " and ".join(f"{n} {key}" for n, key in zip(critical.losses, keys, strict=False))

    def impossible(critical: Critical) -> Formula:
        pairs = zip(keys, (critical.damage, critical.crew), strict=False)
        wrong = total((entered(key) < n) | (entered(key) > 6 * n) for key, n in pairs)
        return when(wrong, f"Enter what the dice show, for {dice(critical)}.")

    losses = joined(" and ", (text(entered(key) * times, f" {key}") for key in keys))
    return Action(
        "critical-losses",
        "Add the critical's losses",
        (*(Effect(key, "add", entered(key) * times) for key in keys), Effect("to-roll", "set", 0)),
        says=text("lost ", losses, " to the critical"),
        inputs=tuple(Input(key, f"{key.title()} rolled") for key in keys),
        shown=own("to-roll"),
        obstacle=by_critical(impossible),
        hint=text(
            by_critical(lambda c: f"{c.name}: roll {dice(c)}."),
            when(times > 1, text(" They will be multiplied by ", times, ".")),
        ),
        place="open",
    )
