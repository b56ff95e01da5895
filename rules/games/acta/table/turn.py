"""The fleet's panel: its initiative, the turn's order, and who is still to act."""

from collections.abc import Sequence

from rules.engine.force import Force
from rules.engine.table.formulas import TURN, Operand, all_of, greatest, of, own, text, total, when
from rules.engine.table.layout import OUT, Remark, Unit
from rules.engine.table.units import Part
from rules.games.acta.figures import Initiative, QueensLost
from rules.games.acta.table.figures import term
from rules.games.acta.table.score import scenario_of
from rules.games.acta.table.ship import ACTIVE, CRIPPLED, SHORT_HANDED, Ship


def command(ship: Ship) -> Part:
    present = ACTIVE & ~own("aboard")
    values: dict[str, Operand] = {
        "to-move": present & ~own("moved") & ~own("drifts"),
        "to-fire": present & ~own("fired"),
    }
    if bonus := ship.entry.rating("Command"):
        values["command"] = (present & ~CRIPPLED & ~SHORT_HANDED & ship.keeps("Command")) * bonus
    return Part(values=values)


def turn(ships: Sequence[Unit], force: Force, initiative: int | None) -> Part:
    changes, gone = [], []
    for rule in force.rules_of(QueensLost):
        queens = {pick.id for pick in force.matching(rule.queens)}
        if keys := [ship.key for ship in ships if ship.card and ship.card.selection in queens]:
            gone.append(all_of(of(key, OUT) for key in keys))
            changes.append(gone[-1] * rule.bonus)
    base: Operand = initiative or 0
    for special in force.rules_of(Initiative):
        if special.without_queen is not None:
            base = when(total(gone), special.without_queen, base)
    best = greatest(0, *(of(ship.key, "command") for ship in ships if "command" in ship.values))
    figure, bonus = own("initiative"), own("command")
    signed = text(when(figure < 0, "", "+"), figure)
    roll = text("2d6 ", signed, when(bonus, text(", which includes Command +", bonus)))
    waiting = {
        verb: total(of(ship.key, f"to-{verb}") for ship in ships) for verb in ("move", "fire")
    }
    last = scenario_of(force).turns
    length = when(last < TURN, f"It ended with turn {last}", text("Turn ", TURN, f" of {last}"))
    _, *phases = term("The turn").table
    return Part(
        values={"queenless": total(changes), "command": best, "initiative": base + bonus},
        remarks=(
            *([Remark("The battle", length)] if last else ()),
            Remark("Your initiative", "Not set" if initiative is None else roll),
            Remark(
                "Ships waiting", text(waiting["move"], " to move, ", waiting["fire"], " to fire")
            ),
            *(Remark(f"{n}. {phase}", steps) for n, (phase, steps) in enumerate(phases, 1)),
        ),
    )
