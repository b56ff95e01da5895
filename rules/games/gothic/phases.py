"""The nine phases of a turn."""

from rules.engine.table.formulas import PHASE, Formula, any_of, own
from rules.engine.table.layout import OUT

ORDERS, LAUNCH, LAND = "Orders", "Launch fighters", "Land fighters"
SHOOTING, TORPEDOES, BOARDING, END = "Shooting", "Torpedoes", "Boarding", "End"
PHASES = (ORDERS, LAUNCH, "Movement", LAND, SHOOTING, TORPEDOES, "Ramming", BOARDING, END)


def during(*phases: str) -> Formula:
    return any_of(PHASE.equals(PHASES.index(phase)) for phase in phases)


def acts_in(*phases: str) -> Formula:
    """It is one of these phases, and the ship is still in the battle."""
    return during(*phases) & ~own(OUT)
