"""What a ledger adds up to. Nothing else holds a roster, a balance or a holding."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules.engine import listfile
from rules.engine.campaign.changes import BATTLES, Change, Entry, reversed_numbers
from rules.engine.campaign.ships import Purchase, Ship
from rules.engine.roster import Roster


@dataclass(eq=False)
class Fleet:
    player: int
    #: The list that it began as, without its ships.
    frame: Roster
    active: bool = True
    balances: Counter[str] = field(default_factory=Counter)
    results: Counter[str] = field(default_factory=Counter)
    purchases: dict[str, Purchase] = field(default_factory=dict)
    #: By turn.
    plots: dict[int, str] = field(default_factory=dict)

    @property
    def ships(self) -> list[Ship]:
        return [ship for purchase in self.purchases.values() for ship in purchase.ships]

    @property
    def afloat(self) -> list[Ship]:
        return [ship for ship in self.ships if not ship.fate]

    @property
    def strength(self) -> int:
        return round(sum(ship.strength for ship in self.ships))

    def release_cargo(self, purchase_id: str) -> None:
        if (purchase := self.purchases[purchase_id]).gone:
            for freed in purchase.release_cargo():
                self.purchases[freed.selection.id] = freed
                self.release_cargo(freed.selection.id)


@dataclass(eq=False)
class State:
    turn: int = 1
    step: str = BATTLES
    fleets: dict[int, Fleet] = field(default_factory=dict)
    ships: dict[str, Ship] = field(default_factory=dict)
    #: The ships of reversed entries, which the ledger still has to name.
    struck: dict[str, Ship] = field(default_factory=dict)
    #: The player who holds each place.
    holders: dict[str, int] = field(default_factory=dict)
    #: By player, its strength at the end of each turn. The first is what it joined with.
    strengths: dict[int, dict[int, int]] = field(default_factory=dict)

    @property
    def active(self) -> list[Fleet]:
        return [fleet for fleet in self.fleets.values() if fleet.active]

    def apply(self, change: Change) -> None:
        """A change to a fleet or a ship that a reversal has taken away does nothing."""
        fleet = self.fleets.get(change.player)
        if change.ship:
            if ship := self.ships.get(change.ship):
                self._apply_to_ship(ship, change)
        elif change.kind == "step":
            self.note_strengths()
            self.turn, self.step = change.amount, change.key
        elif change.kind == "join":
            self.fleets[change.player] = Fleet(change.player, listfile.restore(change.data or {}))
        elif change.kind == "hold":
            self.holders.pop(change.key, None)
            if fleet:
                self.holders[change.key] = change.player
        elif fleet:
            self._apply_to_fleet(fleet, change)

    def note_strengths(self) -> None:
        for fleet in self.active:
            self.strengths.setdefault(fleet.player, {})[self.turn] = fleet.strength

    def _apply_to_fleet(self, fleet: Fleet, change: Change) -> None:
        match change.kind:
            case "active":
                fleet.active = bool(change.amount)
            case "balance":
                fleet.balances[change.key] += change.amount
            case "result":
                fleet.results[change.key] += 1
            case "plot":
                fleet.plots[change.amount] = change.text
            case "enlist":
                purchase = Purchase.from_change(change)
                fleet.purchases[purchase.selection.id] = purchase
                self.ships |= {ship.key: ship for ship in purchase.ships}

    def _apply_to_ship(self, ship: Ship, change: Change) -> None:
        match change.kind:
            case "mark":
                marked = max(ship.marks[change.key] + change.amount, 0)
                gauge = ship.gauge(change.key)
                ship.marks[change.key] = min(marked, gauge.most) if gauge else marked
            case "tally" | "rating":
                ship.tallies[change.key] += change.amount
            case "fate":
                ship.fate = change.key
                self.fleets[ship.player].release_cargo(ship.purchase)
            case "away":
                ship.back_on = change.amount
            case "name":
                ship.name = change.text
            case "note":
                ship.notes.append(change.text)
            case "used":
                ship.used[change.key] = self.turn


def fold(entries: Sequence[Entry], without: Iterable[int] = ()) -> State:
    """The state after every entry that stands. `without` has the numbers of more to leave out."""
    state, left_out = State(), reversed_numbers(entries) | set(without)
    for entry in entries:
        if entry.number in left_out:
            bought = (Purchase.from_change(one) for one in entry.changes if one.kind == "enlist")
            state.struck |= {ship.key: ship for purchase in bought for ship in purchase.ships}
            continue
        for change in entry.changes:
            state.apply(change)
        for player in (one.player for one in entry.changes if one.kind == "join"):
            state.strengths[player] = {state.turn - 1: state.fleets[player].strength}
    state.note_strengths()
    return state
