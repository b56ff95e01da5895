"""The search for the admiral in Gravity Well."""

from collections.abc import Sequence

from rules.engine.chances import at_least
from rules.engine.table.board import SideBoard
from rules.engine.table.formulas import Formula, any_of, entered, nth, of, own, text, total, when
from rules.engine.table.layout import (
    LOST,
    Action,
    Counter,
    Effect,
    Input,
    Option,
    Remark,
    State,
    Unit,
)
from rules.engine.table.units import Part
from rules.games.acta.search import Search
from rules.games.acta.table.ship import ACTIVE, FLEET, Ship

FOUND = of(FLEET, "admiral-found")
ADMIRAL = Remark("Admiral", of(FLEET, "admiral"))


def searcher(ship: Ship) -> Part:
    if not (rules := ship.force.rules_of(Search)):
        return Part()
    needed = (rules[0].needed(helped=helped) for helped in (False, True))
    rolls = nth(own("flight-near"), (f"{n}+ on a d6 ({float(at_least(n)):.0%})" for n in needed))
    in_field = ACTIVE & own("in-field")
    words = when(own("acted"), "not after a special action", rolls)
    return Part(
        counters=(
            Counter("in-field", "In the asteroids", "switch", 1, shown=ACTIVE & ~FOUND),
            Counter("flight-near", "Flight near", "switch", 1, shown=in_field & ~FOUND),
            Counter("admiral", "Admiral aboard", "hidden", 1),
        ),
        values={"searches": in_field & ~own("acted")},
        states=(State("Admiral aboard", own("admiral"), "info"),),
        remarks=(Remark("Search", when(in_field & ~FOUND, words)),),
    )


def search(ships: Sequence[Unit], rule: Search) -> Part:
    """For the fleet's panel. One action names the ship, so that no two can have him."""
    helped = total(of(ship.key, "searches") & of(ship.key, "flight-near") for ship in ships)
    missed = _all_miss(rule, len(ships), helped=False) * _all_miss(rule, len(ships), helped=True)
    tenths = ((1 - missed) * 1000 + 0.5) // 1
    chance = when(missed & (tenths > 999), ">99.9", text(tenths / 10))
    lost = any_of(of(ship.key, "admiral") & of(ship.key, LOST) for ship in ships)
    names = ("no ship", *(ship.label for ship in ships))
    options = (Option(n, name) for n, name in enumerate(names) if n)
    chosen = entered("ship")
    return Part(
        values={
            "searching-helped": helped,
            "searching-alone": total(of(s.key, "searches") for s in ships)
            - own("searching-helped"),
            "admiral-found": any_of(of(ship.key, "admiral") for ship in ships),
            "admiral": when(
                FOUND, when(lost, "Aboard a lost ship", "Aboard"), text(chance, "% to find")
            ),
        },
        actions=(
            Action(
                "admiral",
                "Admiral found",
                tuple(
                    Effect(
                        "admiral",
                        "set",
                        chosen.equals(n),
                        chosen.equals(n) | of(s.key, "admiral"),
                        s.key,
                    )
                    for n, s in enumerate(ships, 1)
                ),
                says=text("the admiral is aboard ", nth(chosen, names)),
                inputs=(
                    Input("ship", "Aboard", default=1, options=(*options, Option(0, "No ship"))),
                ),
                shown=bool(ships),
            ),
        ),
    )


def searchers(board: SideBoard) -> tuple[int, int]:
    """How many ships may search now: alone, and with a flight near."""
    return int(board.value(FLEET, "searching-alone")), int(board.value(FLEET, "searching-helped"))


def _all_miss(rule: Search, ships: int, *, helped: bool) -> Formula:
    miss = float(1 - at_least(rule.needed(helped=helped)))
    count = own("searching-helped" if helped else "searching-alone")
    return nth(count, (miss**n for n in range(ships + 1)))
