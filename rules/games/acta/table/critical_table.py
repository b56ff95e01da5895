"""The 22 criticals, on which both fan sources agree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.engine.glossary import key_of
from rules.engine.text import counted

ENGINES, REACTOR, WEAPONS = "1–2 Engines", "3 Reactor", "4 Weapons"
CREW, VITAL = "5 Crew", "6 Vital"


@dataclass(frozen=True)
class Critical:
    """Every effect is a loss, so a `speed` of 2 is 2 less."""

    system: str
    roll: str
    name: str
    damage: int
    crew: int
    #: Its damage and crew are numbers of d6.
    rolled: bool = False
    speed: int = 0
    dice: int = 0
    traits: int = 0
    arcs: int = 0
    weapons: int = 0
    troops: int = 0
    repair: int = 0
    fires_on: int = 0
    adrift: bool = False
    bars_actions: bool = False
    bars_repair: bool = False
    delays_repair: bool = False

    @cached_property
    def key(self) -> str:
        """That of its counter, which battles and campaigns store."""
        return f"critical.{key_of(self.name)}"

    @property
    def losses(self) -> tuple[str, str]:
        return f"{self.damage}{'d6' * self.rolled}", f"{self.crew}{'d6' * self.rolled}"

    @property
    def effect(self) -> str:
        effects = (
            (self.speed, f"speed -{self.speed}"),
            (self.dice, f"AD -{self.dice}"),
            (self.adrift, "adrift"),
            (self.troops, f"troops -{self.troops}"),
            (self.bars_actions, "no special actions"),
            (self.traits, f"lose {counted(self.traits, 'random trait')}"),
            (self.fires_on, f"each weapon needs {self.fires_on}+ to fire"),
            (self.weapons, "a random weapon in a random arc is out"),
            (self.arcs, "a random arc cannot fire"),
            (self.repair, f"damage control -{self.repair}"),
            (self.delays_repair, "no damage control this turn"),
            (self.bars_repair, "no damage control"),
        )
        return ", ".join(words for applies, words in effects if applies)


CRITICALS = (
    Critical(ENGINES, "1–2", "Power Relays Destroyed", 0, 0, speed=1),
    Critical(ENGINES, "3–4", "Thrusters Damaged", 1, 0, speed=2),
    Critical(ENGINES, "5", "Fuel Systems Ruptured", 2, 1, speed=4),
    Critical(ENGINES, "6", "Engines Disabled", 3, 1, adrift=True),
    Critical(REACTOR, "1–2", "Capacitors Damaged", 0, 1, speed=2, dice=1),
    Critical(REACTOR, "3–4", "Power Feedback", 1, 1, traits=1),
    Critical(REACTOR, "5", "Reactor Gas Leak", 0, 3, bars_actions=True),
    Critical(REACTOR, "6", "Reactor Explosion", 3, 4, bars_actions=True, traits=1),
    Critical(WEAPONS, "1–3", "Targeting Systems Damaged", 0, 1, dice=1),
    Critical(WEAPONS, "4", "Power Fluctuations", 0, 0, fires_on=4),
    Critical(WEAPONS, "5", "Weapons Offline", 2, 2, weapons=1),
    Critical(WEAPONS, "6", "Catastrophic Ammunition Explosion", 3, 4, arcs=1),
    Critical(CREW, "1–2", "Fire", 0, 2),
    Critical(CREW, "3–4", "Multiple Fires", 0, 3, repair=1),
    Critical(CREW, "5", "Localised Decompression", 1, 3, troops=1, bars_actions=True),
    Critical(CREW, "6", "Hull Breach", 2, 4, troops=2, delays_repair=True),
    Critical(VITAL, "1", "Bridge Hit", 0, 1, bars_actions=True),
    Critical(VITAL, "2", "Secondary Explosions", 1, 1, rolled=True),
    Critical(VITAL, "3", "Engineering", 4, 3, bars_repair=True),
    Critical(VITAL, "4", "Weapons Control", 4, 4, arcs=1),
    Critical(VITAL, "5", "Reactor Implosion", 2, 4, rolled=True, traits=1),
    Critical(VITAL, "6", "Catastrophic Explosion", 4, 2, rolled=True, traits=2),
)


def glossary_table() -> Iterator[tuple[str, ...]]:
    yield "System", "d6", "Dmg", "Crew", "Result"
    above = ""
    for one in CRITICALS:
        result = ": ".join(filter(None, (one.name, one.effect)))
        yield "" if one.system == above else one.system, one.roll, *one.losses, result
        above = one.system
