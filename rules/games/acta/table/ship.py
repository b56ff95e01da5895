"""What the parts of a ship's card know of it, and the values that they read from each other."""

import re
from dataclasses import dataclass

from rules.engine.catalogue import Entry
from rules.engine.force import Force, Pick
from rules.engine.sheet import Card, Track
from rules.engine.table.formulas import Formula, Operand, nth, own
from rules.engine.table.layout import OUT, Cell, Counter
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


def hidden(key: str, label: str, *, each_turn: bool = False) -> Counter:
    return Counter(key, label, "hidden", each_turn=each_turn)


def roll(needed: Formula) -> Formula:
    """The least that a d6 must show, in words."""
    return nth(needed - 1, ("cannot fail", *(f"{n}+ on a d6" for n in range(2, 7)), "cannot pass"))
