"""Constraint kinds that check nothing, but hold figures for play."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue
from rules.engine.rule import Rule
from rules.engine.text import counted, listed

Small = Annotated[int, Field(ge=1, le=20)]


class FighterOperations(Rule):
    kind = "fighter-operations"
    exclusive = True
    #: A ship lands its launch rate divided by this.
    landing_divisor: Small
    #: What the Launch Fighters order multiplies both rates by.
    order_multiplier: Small
    #: A squadron may launch again this many turns after the turn in which it landed.
    turns_to_relaunch: Small

    def launches(self, rate: int, *, ordered: bool) -> int:
        return rate * (self.order_multiplier if ordered else 1)

    def landings(self, rate: int, *, ordered: bool) -> int:
        usual = max(rate // self.landing_divisor, 1) if rate > 0 else 0
        return usual * (self.order_multiplier if ordered else 1)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield (
            "In a turn, a ship launches as many squadrons as its launch rate. It lands that number "
            f"divided by {self.landing_divisor}, rounded down, and at least 1."
        )
        yield f"The Launch Fighters order multiplies both by {self.order_multiplier}."
        wait = counted(self.turns_to_relaunch, "turn")
        yield f"A squadron may launch again {wait} after the turn in which it lands."


class TorpedoEndurance(Rule):
    kind = "torpedo-endurance"
    exclusive = True
    first_loss_after_move: Small
    strength_lost: Small

    def moves(self, strength: int) -> int:
        """How many a swarm makes before nothing is left of it."""
        return self.first_loss_after_move + (strength - 1) // self.strength_lost

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield (
            f"Once a swarm has made {counted(self.first_loss_after_move, 'move')}, it loses "
            f"{self.strength_lost} strength, and as much again after each later move."
        )


class BoardingAction(Rule):
    kind = "boarding-action"
    exclusive = True
    die_sides: Annotated[int, Field(ge=2, le=12)]
    range_in_cm: Annotated[int, Field(ge=0, le=1_000)]
    #: A prize is a dead hulk if either fleet is of one of these races.
    hulk_races: tuple[str, ...] = ()

    def leaves_hulk(self, *races: object) -> bool:
        return any(race in self.hulk_races for race in races)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"A ship may board within {self.range_in_cm} cm. Each side rolls a d{self.die_sides}."
        if self.hulk_races:
            races = listed(wording.choice_names("race", self.hulk_races, catalogue), "or")
            yield f"A captured ship is a dead hulk if either fleet is {races}."
