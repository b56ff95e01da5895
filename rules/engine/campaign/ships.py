"""The ships of a roster. In a game without ships, each is a unit."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.engine import listfile
from rules.engine.campaign.changes import Change
from rules.engine.roster import Selection, walk

LOST, SURRENDERED = "lost", "surrendered"


class Gauge(NamedTuple):
    """A counter that a ship takes from battle to battle. It counts what is gone."""

    key: str
    label: str
    most: int
    #: It is a row of `most` boxes, and is shown as how many are left.
    boxed: bool = True
    #: With every box marked, the ship is out.
    fatal: bool = False
    #: With this many boxes left or fewer, the ship is in `state`.
    threshold: int | None = None
    state: str = ""

    def is_low(self, marks: Mapping[str, int]) -> bool:
        return self.threshold is not None and self.most - marks.get(self.key, 0) <= self.threshold

    def is_full(self, marks: Mapping[str, int]) -> bool:
        return marks.get(self.key, 0) >= self.most


@dataclass(eq=False)
class Ship:
    #: Its card's key at the table.
    key: str
    player: int
    #: The ids of what it was bought as, and of its own selection within that.
    purchase: str
    selection: str
    entry: str
    title: str
    #: Its place in its roster, which tells unnamed sisters apart.
    number: int
    #: What it adds to its fleet's strength when it is whole.
    worth: float
    gauges: tuple[Gauge, ...]
    #: It can take the lasting wounds that its game lists.
    woundable: bool
    name: str = ""
    marks: Counter[str] = field(default_factory=Counter)
    tallies: Counter[str] = field(default_factory=Counter)
    fate: str = ""
    back_on: int = 0
    notes: list[str] = field(default_factory=list)
    #: Each thing that it may do only so often, with the turn in which it last did.
    used: dict[str, int] = field(default_factory=dict)

    @property
    def call_sign(self) -> str:
        return self.name or f"#{self.number}"

    @property
    def label(self) -> str:
        return self.name or f"{self.title} #{self.number}"

    def gauge(self, key: str) -> Gauge | None:
        return next((gauge for gauge in self.gauges if gauge.key == key), None)

    def is_low(self, key: str, marks: Mapping[str, int] | None = None) -> bool:
        gauge = self.gauge(key)
        return bool(gauge and gauge.is_low(self.marks if marks is None else marks))

    @property
    def strength(self) -> float:
        """Its worth, by the share that is left of the first track that can destroy it."""
        hull = next((gauge for gauge in self.gauges if gauge.fatal), None)
        left = 1 - self.marks[hull.key] / hull.most if hull else 1
        return 0 if self.fate else self.worth * left

    def change(self, kind: Any, key: str = "", amount: int = 0, text: str = "") -> Change:
        return Change(kind, self.player, self.key, key, amount, text)


@dataclass(eq=False)
class Purchase:
    """One line of a list. It is one ship, unless it is sold in pairs or carries others."""

    selection: Selection
    #: The id of the force that it stands in, in a game whose lists have forces.
    holder: str
    title: str
    cost: str
    ships: list[Ship]

    @classmethod
    def from_change(cls, change: Change) -> "Purchase":
        data = change.data or {}
        selection = listfile.restore_selection(data["selection"])
        ships = [
            Ship(
                **{**one, "gauges": tuple(Gauge(*gauge) for gauge in one["gauges"])},
                player=change.player,
                purchase=selection.id,
            )
            for one in data["ships"]
        ]
        return cls(selection, data["holder"], data["title"], data["cost"], ships)

    @property
    def afloat(self) -> list[Ship]:
        return [ship for ship in self.ships if not ship.fate]

    @property
    def gone(self) -> bool:
        own = [ship for ship in self.ships if ship.selection == self.selection.id] or self.ships
        return bool(own) and all(ship.fate for ship in own)

    def release_cargo(self) -> list["Purchase"]:
        """Once it is gone, the ships that it carried stand by themselves."""
        freed = []
        for child in self.selection.selections:
            ids = {one.id for one in walk([child])}
            if ships := [ship for ship in self.ships if ship.selection in ids]:
                freed.append(Purchase(child, self.holder, ships[0].title, "", ships))
                self.ships = [ship for ship in self.ships if ship not in ships]
                for ship in ships:
                    ship.purchase = child.id
        return freed

    def name_of(self, selection: str) -> str:
        """In a list and at the table, such as “Primus #2”. A lost ship keeps its card there."""
        own = [ship for ship in self.ships if ship.selection == selection]
        kind = own[0].title.partition("-class")[0][:80]
        return " & ".join(ship.name or f"{kind} {ship.call_sign}" for ship in own)[:200]

    @property
    def label(self) -> str:
        own = [ship for ship in self.ships if ship.selection == self.selection.id]
        if any(ship.name for ship in own):
            return f"{' & '.join(ship.call_sign for ship in own)} ({self.title})"
        return f"{self.title} {' & '.join(ship.call_sign for ship in own)}".strip()
