"""What the parts of a ship's card know of it, and the values that they read from each other."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

from rules.engine.catalogue import Entry
from rules.engine.force import Force, Pick
from rules.engine.sheet import Card, Track
from rules.engine.table.formulas import Formula, Operand, nth, own
from rules.engine.table.layout import OUT, Action, Cell, Counter, Effect, Remark, State, Unit
from rules.games.acta.profiles import LABELS

#: The key of the panel that holds what the whole fleet shares.
FLEET = "fleet"
# A value that no part of a ship gives is 0.
ACTIVE = ~own(OUT)
STRICKEN, CREWLESS, ADRIFT = own("stricken"), own("crewless"), own("adrift")
CRIPPLED, SKELETON = own("crippled"), own("skeleton")
#: It has a skeleton crew, and no Flight Computer to make up for it.
SHORT_HANDED = own("short-handed")
#: What it adds to the d6 of a crew quality check.
CHECK = own("check")


@dataclass(frozen=True)
class Ship:
    pick: Pick
    force: Force
    card: Card

    @property
    def entry(self) -> Entry:
        return self.pick.entry

    def track(self, key: str) -> Track | None:
        return next((track for track in self.card.tracks if track.key == key), None)

    def rating(self, trait: str) -> str | None:
        """What follows the trait's name, such as “20/2D6”. None if the ship lacks it."""
        found = (re.fullmatch(rf"{trait}(?: \+?(\d.*))?", one) for one in self.card.profile.traits)
        return next((match[1] or "" for match in found if match), None)

    def keeps(self, trait: str) -> Operand:
        """It has the trait, and no critical has taken it."""
        for number, one in enumerate(self.card.profile.traits):
            if re.fullmatch(rf"{trait}( \+?\d.*)?", one):
                return ~(own("traits-due") & own(f"trait.{number}"))
        return False

    def cell(self, stat: str, text: Operand) -> tuple[Cell, ...]:
        """The stat's cell, if the card prints it."""
        labels = [label for label, _ in self.card.profile.stats]
        return (Cell(text, labels.index(LABELS[stat])),) if LABELS[stat] in labels else ()


@dataclass(frozen=True)
class Part:
    """What one group of rules adds to a unit."""

    counters: tuple[Counter, ...] = ()
    values: Mapping[str, Operand] = field(default_factory=dict)
    states: tuple[State, ...] = ()
    remarks: tuple[Remark, ...] = ()
    actions: tuple[Action, ...] = ()
    cells: tuple[Cell, ...] = ()
    on_advance: tuple[Effect, ...] = ()


def assembled(key: str, label: str, parts: Iterable[Part]) -> Unit:
    parts = tuple(parts)
    return Unit(
        key,
        label,
        counters=tuple(chain.from_iterable(part.counters for part in parts)),
        values={name: value for part in parts for name, value in part.values.items()},
        states=tuple(chain.from_iterable(part.states for part in parts)),
        remarks=tuple(chain.from_iterable(part.remarks for part in parts)),
        actions=tuple(chain.from_iterable(part.actions for part in parts)),
        cells=tuple(chain.from_iterable(part.cells for part in parts)),
        on_advance=tuple(chain.from_iterable(part.on_advance for part in parts)),
    )


def hidden(key: str, label: str, *, each_turn: bool = False) -> Counter:
    return Counter(key, label, "hidden", each_turn=each_turn)


def roll(needed: Formula) -> Formula:
    """The least that a d6 must show, in words."""
    return nth(needed - 1, ("cannot fail", *(f"{n}+ on a d6" for n in range(2, 7)), "cannot pass"))
