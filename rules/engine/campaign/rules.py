"""The plain campaign, which any game can play. A game's own campaign is a subclass."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple

from rules.engine import listfile
from rules.engine.calculators import Values
from rules.engine.campaign import enlistment, plain_orders
from rules.engine.campaign.changes import EXPERIENCE, FOUGHT, KILLS, Change
from rules.engine.campaign.enlistment import Placed
from rules.engine.campaign.orders import Order
from rules.engine.campaign.reports import MOST_WOUNDS, Fight, Report, ShipReport
from rules.engine.campaign.setup import Figure, Place, Resource, Setup
from rules.engine.campaign.ships import LOST, Gauge, Purchase, Ship
from rules.engine.campaign.state import Fleet, State
from rules.engine.protocol import Evaluator, Field
from rules.engine.roster import Roster, Selection
from rules.engine.table import layout
from rules.engine.table.board import SideBoard
from rules.engine.verdict import Line


class Scenario(NamedTuple):
    name: str
    #: The value of the setting `scenario` for the attacker, and for the defender.
    sides: tuple[str, str]


def d6() -> int:
    return random.randint(1, 6)


class CampaignRules:
    noun: ClassVar[str] = "unit"
    turn_noun: ClassVar[str] = "turn"
    strength_note: ClassVar[str] = "Points, or 1 for a unit with no price, less the share lost."
    #: Where the figures come from. It stands on every page that uses them.
    caveat: ClassVar[str] = ""
    #: The rules in words, each after its source: printed, fan, ruling or missing.
    notes: ClassVar[tuple[tuple[str, str], ...]] = ()
    figures: ClassVar[tuple[Figure, ...]] = ()
    tallies: ClassVar[Mapping[str, str]] = {
        EXPERIENCE: "Experience",
        KILLS: "Kills",
        FOUGHT: "Battles",
    }
    #: Those that the picker shows, under shorter labels.
    brief_tallies: ClassVar[Mapping[str, str]] = {EXPERIENCE: "XP"}
    #: The tallies that are also options in a list, each with its least and its most.
    options: ClassVar[Mapping[str, tuple[int, int]]] = {}
    #: The options that a player may set afresh for each battle.
    free_options: ClassVar[tuple[str, ...]] = ()
    #: The labels of the lasting counters that a card hides, such as criticals.
    wounds: ClassVar[Mapping[str, str]] = {}
    wound_noun: ClassVar[str] = "wound"
    fates: ClassVar[Mapping[str, str]] = {LOST: "Destroyed"}
    #: What an enemy can have the credit for.
    feats: ClassVar[Mapping[str, str]] = {LOST: "Destroyed by"}
    #: The special rules that a place can have, each in a few words.
    place_traits: ClassVar[Mapping[str, str]] = {}
    scenarios: ClassVar[tuple[Scenario, ...]] = ()
    #: Settings that are agreed for each battle, besides the primary ones.
    battle_settings: ClassVar[tuple[str, ...]] = ()
    #: What a player is asked when ships join the roster.
    enlisting: ClassVar[tuple[Field, ...]] = ()

    def __init__(
        self, evaluator: Evaluator, setup: Setup | None = None, die: Callable[[], int] = d6
    ) -> None:
        """With no `setup`, it has the game's own, without places."""
        self.evaluator, self.die = evaluator, die
        self.setup = setup or self.own_setup()
        self.figure = {one.key: one.default for one in self.figures} | dict(self.setup.figures)

    def own_setup(self) -> Setup:
        return Setup((Resource("points", "campaign points"),))

    def own_places(self, players: int) -> Iterable[Place]:
        return ()

    def pay(self, player: int, amount: int, text: str) -> tuple[Change, ...]:
        """A gain, or a spend if it is below 0, in the resource that prices are in."""
        money = self.setup.money.key
        return (Change("balance", player, key=money, amount=amount, text=text),) if amount else ()

    def join(self, player: int, roster: Roster, given: Values) -> Iterator[Change]:
        frame, placed = enlistment.taken_apart(self.evaluator, roster)
        yield Change("join", player, data=listfile.dump(frame))
        yield from self.enlist(Fleet(player, frame), placed, given)
        for one in (one for one in self.setup.resources if one.start):
            yield Change("balance", player, key=one.key, amount=one.start, text="to start with")

    def enlist(self, fleet: Fleet, placed: list[Placed], given: Values) -> Iterator[Change]:
        numbered = max((ship.number for ship in fleet.ships), default=0)
        yield from enlistment.enlisted(
            self.evaluator, fleet.frame, placed, fleet.player, numbered=numbered, worth=self.worth
        )

    def worth(self, line: Line) -> float:
        return line.points or 1

    def prices(self, fleet: Fleet, placed: list[Placed]) -> Iterable[Change] | None:
        """What these reinforcements cost. None if the player enters that."""
        return None

    def selection(self, purchase: Purchase) -> Selection:
        """The purchase as a line of a list, with its ships' names and options of today."""

        def updated(selection: Selection) -> Selection:
            selection = replace(selection, selections=tuple(map(updated, selection.selections)))
            if not (ships := [one for one in purchase.afloat if one.selection == selection.id]):
                return selection
            options = {
                key: min(max(min(ship.tallies[key] for ship in ships), least), most)
                for key, (least, most) in self.options.items()
                if key in ships[0].tallies
            }
            name = purchase.name_of(selection.id)
            return replace(selection, name=name, options={**selection.options, **options})

        return updated(purchase.selection)

    def roster(self, fleet: Fleet) -> Roster:
        """All that the fleet still has, as a list."""
        left = (one for one in fleet.purchases.values() if not one.gone)
        return enlistment.put_together(fleet.frame, ((p.holder, self.selection(p)) for p in left))

    def gauges(self, ship: Ship) -> tuple[Gauge, ...]:
        wounds = self.wounds.items() if ship.woundable else ()
        return (*ship.gauges, *(Gauge(key, label, MOST_WOUNDS, False) for key, label in wounds))

    def unfit(self, ship: Ship, state: State) -> str:
        """Why it cannot fight now, in a few words."""
        if ship.fate:
            return self.fates[ship.fate]
        if ship.back_on > state.turn:
            return f"Away for repair until {self.turn_noun} {ship.back_on}"
        spent = (gauge for gauge in ship.gauges if gauge.fatal and gauge.is_full(ship.marks))
        return next((f"No {gauge.label.lower()} left" for gauge in spent), "")

    def fate_at_table(self, ship: Ship, board: SideBoard, won: bool) -> str:
        return LOST if board.value(ship.key, layout.LOST) else ""

    def survives(self, ship: Ship, marks: Mapping[str, int], won: bool) -> bool:
        return not any(gauge.fatal and gauge.is_full(marks) for gauge in ship.gauges)

    def suffered(self, ship: Ship, brought: Mapping[str, int], told: ShipReport) -> list[str]:
        """The feats that were done to it in this battle."""
        return [LOST] if told.fate else []

    def after_battle(self, fight: Fight, report: Report) -> Iterable[Change]:
        """The experience and the rewards that the game gives."""
        return ()

    def capture(self, state: State, place: Place, player: int, attacked: bool) -> Iterator[Change]:
        if state.holders.get(place.key, 0) != player:
            yield Change("hold", player, key=place.key)

    def income(self, state: State, fleet: Fleet) -> Iterator[Change]:
        """What the fleet gains once the turn's battles are over."""
        for one in (one for one in self.setup.resources if one.income):
            yield Change("balance", fleet.player, key=one.key, amount=one.income, text="income")
        for place in self.setup.places:
            if place.income and state.holders.get(place.key) == fleet.player:
                key = place.resource or self.setup.money.key
                yield Change("balance", fleet.player, key=key, amount=place.income, text=place.name)

    def new_turn(self, state: State) -> Iterable[Change]:
        return ()

    def ending(self, state: State) -> str:
        """Why the game's own rules would end the campaign now. Empty if they would not."""
        return ""

    def ship_orders(self, state: State, ship: Ship) -> Iterator[Order]:
        """For one that is afloat, and neither away nor in a battle."""
        if ship.marks.total():
            yield plain_orders.repair(self.setup, state, ship, self.gauges(ship), self.turn_noun)
        yield plain_orders.refit(self.setup, ship)

    def fleet_orders(self, state: State, fleet: Fleet) -> Iterator[Order]:
        yield plain_orders.spend(self.setup, fleet)
