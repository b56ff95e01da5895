"""The picker's view model: what may be added, and what stands in the way of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from builder.collection.stock import Holding
from rules.engine.protocol import Evaluation
from rules.engine.verdict import Line


class PickerRow(NamedTuple):
    #: The id of the force that it adds to. Empty for the list itself.
    place: str
    entry: str
    title: str
    group: str
    faction: str
    cost: str
    stats: str
    keywords: str
    designed: bool
    held: Holding | None


class Shelf(NamedTuple):
    """The part of the picker that most edits leave as it is."""

    list_id: str
    rows: tuple[PickerRow, ...]
    #: The name of the force that it adds to, if the game has forces.
    force: str | None
    offers_forces: bool
    collecting: bool

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(row.group for row in self.rows if row.group))

    @property
    def factions(self) -> list[str]:
        return sorted({row.faction for row in self.rows} - {""}, key=str.lower)

    @property
    def has_designs(self) -> bool:
        return any(row.designed for row in self.rows)


@dataclass(frozen=True)
class Picker:
    shelf: Shelf
    #: For each row, why adding it would break a rule. Empty if it fits.
    obstacles: tuple[str, ...]

    @property
    def has_room(self) -> bool:
        return not all(self.obstacles)

    def rows_by_obstacle(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, obstacle in enumerate(self.obstacles):
            if obstacle:
                found.setdefault(obstacle, []).append(number)
        return found


def picker_for(
    evaluation: Evaluation,
    list_id: str,
    force: Line | None,
    more_forces: bool,
    holdings: Mapping[str, Holding],
) -> Picker:
    """Once the list has a force, the picker adds to it, and offers more forces only on request."""
    offers = [("", offer) for offer in evaluation.offers(None)] if more_forces or not force else []
    offers_forces = bool(offers)
    if force:
        offers += [(force.id, offer) for offer in evaluation.offers(force.id)]
    rows = tuple(
        PickerRow(
            place, o.entry, o.title, o.group, o.faction, o.cost, o.stats, o.keywords, o.designed,
            holdings.get(o.entry),
        )
        for place, o in offers
    )  # fmt: skip
    name = (force.name or force.title) if force else None
    shelf = Shelf(list_id, rows, name, offers_forces, bool(holdings))
    return Picker(shelf, tuple(offer.obstacle for _, offer in offers))
