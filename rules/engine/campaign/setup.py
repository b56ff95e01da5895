"""What an organiser decides: resources, places, the starting list and the game's figures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.roster import Value

MOST_RESOURCES, MOST_PLACES = 6, 100
#: The most that any one figure, gain or spend can be.
MOST = 1_000_000


@dataclass(frozen=True)
class Resource:
    key: str
    name: str
    start: int = 0
    #: What each player gains in every turn.
    income: int = 0

    @property
    def short_name(self) -> str:
        """For a narrow column: the initials of a name of several words."""
        words = self.name.split()
        return "".join(word[0] for word in words).upper() if len(words) > 1 else self.name


@dataclass(frozen=True)
class Place:
    key: str
    name: str
    #: What its holder gains in every turn, and of which resource.
    income: int = 0
    resource: str = ""
    #: A key of the game's own, for a place with a rule to itself.
    trait: str = ""


@dataclass(frozen=True)
class Figure:
    """A number in a game's campaign rules, which the organiser may change."""

    key: str
    label: str
    default: int
    group: str
    least: int = 0


@dataclass(frozen=True)
class Setup:
    #: Prices are in the first.
    resources: tuple[Resource, ...]
    places: tuple[Place, ...] = ()
    #: The settings under which a starting list must be legal.
    start: Mapping[str, Value] = field(default_factory=dict)
    #: Those that differ from the game's own.
    figures: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Setup":
        resources = tuple(Resource(**one) for one in data["resources"])
        places = tuple(Place(**one) for one in data["places"])
        return cls(resources, places, data["start"], data["figures"])

    @property
    def money(self) -> Resource:
        return self.resources[0]

    @property
    def has_income(self) -> bool:
        return any(one.income for one in self.resources) or any(one.income for one in self.places)

    def resource_name(self, key: str, amount: int = 0) -> str:
        """As it reads after that amount. Only “points” is known to have a singular."""
        name = next((one.name for one in self.resources if one.key == key), key)
        return name[:-1] if abs(amount) == 1 and name.lower().endswith("points") else name

    def in_words(self, amount: int, key: str = "") -> str:
        """Such as “3 RR”. By default, in the resource that prices are in."""
        return f"{amount:,} {self.resource_name(key or self.money.key, amount)}"

    def place(self, key: str) -> Place | None:
        return next((one for one in self.places if one.key == key), None)
