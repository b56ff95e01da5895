"""The campaign's figures, tables and rulings."""

from rules.engine.campaign.rules import Scenario
from rules.engine.campaign.setup import MOST, Figure

QUALITY, WORST, BEST = "crew_quality", 2, 6
LEVELS = {"patrol": 3, "skirmish": 6, "raid": 12, "battle": 20, "war": 30, "armageddon": 50}


def _group(name: str, *rows: tuple[str, str, int], least: int = 0) -> tuple[Figure, ...]:
    return tuple(Figure(key, label, default, name, least) for key, label, default in rows)


FIGURES = (
    *_group(
        "Crew quality",
        *(
            (f"quality-{quality}", f"Least 2d6 for quality {quality}", roll)
            for quality, roll in ((3, 3), (4, 5), (5, 9), (6, 11))
        ),
    ),
    *_group(
        "Rewards",
        ("won", "A battle won", 5),
        ("captured", "A target captured", 10),
        ("target-lost", "A target lost", -15),
        ("route-picked", "Trade route, to an attacker who wins", 15),
        ("route-won", "Trade route, to a defender who wins", 10),
        ("route-rival", "Trade route, to each rival", -2),
        least=-MOST,
    ),
    *_group(
        "Experience dice",
        ("dice-won", "Surviving a win", 2),
        ("dice-survived", "Surviving otherwise", 1),
        ("dice-lower", "A kill of a lower level", 1),
        ("dice-equal", "A kill of the same level", 2),
        ("dice-higher", "More for each level above", 1),
        ("dice-surrender", "Multiplier for a surrender", 2),
        ("skeleton-dice", "Lost on falling to skeleton crew", 2),
        ("skeleton-quality", "Crew quality lost with them", 1),
        ("dice-mend", "Damage mended for each pip", 3),
    ),
    *_group(
        "Repairs", ("damage", "Damage for 1 RR", 5), ("crew", "Crew or troops for 1 RR", 8), least=1
    ),
    *_group(
        "Repairs",
        ("crippled", "Extra RR if crippled", 5),
        ("critical", "RR for a critical", 1),
        ("vital", "RR for a vital critical", 2),
        ("flights", "Free flights for each ship and turn", 2),
        ("high-command", "Turns missed at High Command", 2),
    ),
    *_group("Reinforcements", *((key, f"RR for {key} level", rr) for key, rr in LEVELS.items())),
)


def _both(name: str, key: str) -> Scenario:
    return Scenario(name, (key, key))


def _sided(name: str, key: str) -> Scenario:
    return Scenario(name, (f"{key}-attacker", f"{key}-defender"))


#: In the order of their rolls on 2d6, from 2. The last has no roll of its own.
SCENARIOS = (
    _sided("Assassination", "assassination"),
    _sided("Recon Run", "recon-run"),
    _sided("Convoy Duty", "convoy-duty"),
    _sided("Ambush", "ambush"),
    _both("Space Superiority", "space-superiority"),
    _both("Call to Arms", "call-to-arms"),
    _both("Annihilation", "annihilation"),
    Scenario("Blockade", ("blockade-blockader", "blockade-runner")),
    _both("Carrier Clash", "carrier-clash"),
    _sided("Flee to the Jump Gate", "flee-to-jump-gate"),
    _sided("Supply Ships", "supply-ships"),
    _sided("Planetary Assault", "planetary-assault"),
)
_ROLLS = ", ".join(f"{roll} {one.name}" for roll, one in enumerate(SCENARIOS[:-1], 2))

CAVEAT = (
    "These campaign figures have one fan source, saladiin/ACTA, and are not checked against the "
    "books. The organiser can change them."
)
NOTES = (
    ("fan", "RR are repair and reinforcement points. What is not spent is kept."),
    (
        "fan",
        "Each turn, roll initiative on 2d6 plus the fleet's figure, less a penalty for targets "
        "held. Pick targets in that order, fight, and then repair and reinforce. A ship fights "
        "once in a turn.",
    ),
    (
        "fan",
        f"The scenario, on 2d6: {_ROLLS}. Roll Carrier Clash again unless both have a carrier, "
        "and the flight to the gate unless the target is one. At a settled world, a dead world or "
        "a mining outpost, Supply Ships may become Planetary Assault.",
    ),
    (
        "fan",
        "The level, on 2d6, to which each player secretly adds from -3 to +3: up to 4 patrol, 5 or "
        "6 skirmish, 7 or 8 raid, 9 or 10 battle, 11 or more war.",
    ),
    (
        "fan",
        "Crippling a ship, or leaving it a skeleton crew, earns half the dice of a kill, rounded "
        "down, unless the same ship has the kill. Flights neither earn dice nor yield any.",
    ),
    (
        "fan",
        "A part of a block of repairs costs a whole point. Space docks waive the extra for a "
        "crippled ship. Self-repairing ships mend all their damage free.",
    ),
    ("fan", "A ship with no crew is kept only after a win, and rolls a new crew quality."),
    ("fan", "The campaign ends when one player holds every target, or a player has no ships."),
    (
        "ruling",
        "Wins, captures and lost targets are paid with the battle, so a balance can fall below "
        "zero until the income comes. The trade route pays only its own figures.",
    ),
    ("ruling", "Crew and troops are bought in blocks of their own. Reinforcements roll for crews."),
    (
        "ruling",
        "Ships that are bought as a pair fight together, at the lower of their crew qualities. "
        "Squadrons, admirals and missiles may be chosen afresh for each battle.",
    ),
    ("ruling", "A ship graveyard's d6 of RR is rolled once, when the targets are."),
    ("ruling", "A roster gives crew quality before any fleet's bonus, which a card then adds."),
    (
        "missing",
        "The tables for refits and other duties, the size of the initiative penalty, the price of "
        "more flights and most targets' special effects were not recovered.",
    ),
    (
        "missing",
        "The ship data has no space stations. By the source one costs three times its level's "
        "price, and 5 RR a turn: enter those by hand.",
    ),
)
