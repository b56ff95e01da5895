"""The figures of play that are outside rule sets, so that every version and house rule has them.

Each stands once. The glossary holds those that its texts quote, and draws its tables of criticals
and of stricken ships from here.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from rules.engine.catalogue import Match
from rules.engine.glossary import Definition
from rules.games.glossaries import definitions

FIRST_ONES = Match(factions=("ancients", "shadows", "vorlon"))
#: Their ordnance is Slow-Loading only while they are crippled.
ADVANCED_RACKS = Match(
    entries=(
        "ea-third-age/warlock",
        "ea-crusade/apollo",
        "ea-crusade/apollo-strike",
        "ea-crusade/chronos-missile",
        "ea-crusade/marathon",
        "ea-crusade/warlock",
        "psi-corps/nemesis",
    )
)
#: In the turn after their Quad Damage weapon fires, they drift this far and do nothing else.
LIGHTNING_CANNON, RECHARGING_SPEED = Match(entries=("isa/victory", "ea-crusade/excalibur")), 4
#: The least total for each fate of a stricken ship, its state, and the glossary's words for it.
FATES = (
    (1, "Adrift", "It is adrift"),
    (7, "Hulk", "It is destroyed, and the hulk stays where it is"),
    (12, "Exploding", "It is adrift, and explodes after the next movement phase"),
    (18, "Exploded", "It explodes at once"),
)


@dataclass(frozen=True)
class Scenario:
    turns: int = 0
    #: Victory points for each of something, or for one thing: its label, its points, how many.
    objective: tuple[str, int, int] | None = None
    #: The label of the mark on a ship that scores its own worth by leaving the table.
    escape: str = ""
    #: The share of a ship's worth that it concedes by being scanned.
    scan: float = 0
    losses_score: bool = True
    withdrawals_score: bool = True
    may_withdraw: bool = True


#: By their keys in the rule sets.
SCENARIOS = {
    "ambush-attacker": Scenario(withdrawals_score=False),
    "assassination-attacker": Scenario(12),
    "assassination-defender": Scenario(12),
    "blockade-blockader": Scenario(12, losses_score=False),
    "blockade-runner": Scenario(12, escape="Ran the blockade"),
    "blockade-runner-2": Scenario(12, escape="Ran the blockade"),
    "call-to-arms": Scenario(12),
    "carrier-clash": Scenario(12),
    "convoy-duty-attacker": Scenario(12, ("Convoy ships destroyed", 2, 99)),
    "convoy-duty-defender": Scenario(12, ("Convoy ships escaped", 2, 99)),
    "flee-to-jump-gate-defender": Scenario(escape="Through the gate"),
    "invasion-attacker": Scenario(8),
    "invasion-defender": Scenario(8, may_withdraw=False),
    "on-the-back-foot-attacker": Scenario(12),
    "on-the-back-foot-defender": Scenario(12),
    "planetfall": Scenario(12, ("More troops on the planet", 10, 1)),
    "recon-run-attacker": Scenario(12),
    "recon-run-defender": Scenario(12, scan=0.5),
    "rescue": Scenario(12, ("Holds the objective ship", 10, 1)),
    "space-superiority": Scenario(12, ("Squares held uncontested", 5, 99)),
    "supply-ships-attacker": Scenario(12, ("Supply ships destroyed", 2, 99)),
    "supply-ships-defender": Scenario(12, ("Supply ships surviving", 2, 99)),
    "towering-inferno": Scenario(12),
}


@cache
def term(name: str) -> Definition:
    return next(d for group in definitions("acta").values() for d in group if d.name == name)


def figures_of(name: str) -> Mapping[str, int]:
    return term(name).figures


def stricken_table() -> Iterator[tuple[str, ...]]:
    yield "Total", "Result"
    for (least, _, result), following in zip(FATES, (*FATES[1:], None), strict=True):
        yield f"{least}–{following[0] - 1}" if following else f"{least}+", result
