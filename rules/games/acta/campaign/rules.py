"""Where A Call to Arms' campaign differs from the plain one."""

from collections.abc import Iterable, Iterator, Mapping
from typing import cast

from rules.engine.calculators import Field, Values
from rules.engine.campaign import plain_orders
from rules.engine.campaign.changes import EXPERIENCE, NOBODY, Change
from rules.engine.campaign.enlistment import Placed
from rules.engine.campaign.orders import Order
from rules.engine.campaign.reports import Fight, Report, ShipReport
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.setup import Place, Resource, Setup
from rules.engine.campaign.ships import LOST, SURRENDERED, Purchase, Ship
from rules.engine.campaign.state import Fleet, State
from rules.engine.catalogue import Catalogue
from rules.engine.evaluator import CatalogueEvaluator
from rules.engine.roster import walk
from rules.engine.table.board import SideBoard
from rules.engine.verdict import Line
from rules.games.acta.campaign import experience, figures, orders, reinforcements, targets
from rules.games.acta.campaign.figures import BEST, LEVELS, QUALITY, WORST
from rules.games.acta.figures import SurvivorExperience
from rules.games.acta.table.critical_table import CRITICALS


class ActaCampaign(CampaignRules):
    noun = "ship"
    strength_note = "What its ships would cost in RR, less the share of damage that each has taken."
    caveat, notes, scenarios = figures.CAVEAT, figures.NOTES, figures.SCENARIOS
    tallies = {QUALITY: "Crew quality", **CampaignRules.tallies, EXPERIENCE: "XP dice"}
    brief_tallies = {QUALITY: "Quality", EXPERIENCE: "XP dice"}
    options = {QUALITY: (WORST, BEST)}
    free_options = ("squadron", "admiral", *(f"missiles_{arc}" for arc in "fapst"))
    wounds = {one.key: one.name for one in CRITICALS}
    wound_noun = "critical"
    fates = {LOST: "Destroyed", SURRENDERED: "Surrendered"}
    feats = {
        LOST: "Destroyed or taken by",
        experience.CRIPPLED: "Crippled by",
        experience.SKELETON: "Left a skeleton crew by",
    }
    place_traits = {
        targets.DOCKS: "Cheaper repairs",
        targets.TRADE_ROUTE: "Pays at once, and is free again each turn",
    }
    battle_settings = ("hyperspace",)
    enlisting = (Field("roll", "Roll 2d6 for each ship's crew quality", "bool", True),)
    figures = figures.FIGURES

    @property
    def catalogue(self) -> Catalogue:
        return cast(CatalogueEvaluator, self.evaluator).catalogue

    def own_setup(self) -> Setup:
        return Setup((Resource("rr", "RR", income=10),), start={"level": "battle", "points": 10})

    def own_places(self, players: int) -> Iterable[Place]:
        return targets.rolled(players, self.die)

    def rank(self, ship: Ship) -> int | None:
        """The place of its level. None for flights. An Ancient stands above every level."""
        entry = self.catalogue.entry[ship.entry]
        if entry.kind != "ship":
            return None
        return list(LEVELS).index(entry.level) if entry.level in LEVELS else len(LEVELS)

    def worth(self, line: Line) -> float:
        level = self.catalogue.entry[line.entry].level
        return self.figure[level if level in LEVELS else "armageddon"]

    def enlist(self, fleet: Fleet, placed: list[Placed], given: Values) -> Iterator[Change]:
        for change in super().enlist(fleet, placed, given):
            yield change
            purchase = Purchase.from_change(change)
            listed = {one.id: one.options.get(QUALITY) for one in walk([purchase.selection])}
            for ship in (one for one in purchase.ships if self.rank(one) is not None):
                own = int(listed[ship.selection] or 4), ""
                yield ship.change("rating", QUALITY, *(self._crew() if given["roll"] else own))

    def _crew(self) -> tuple[int, str]:
        roll = self.die() + self.die()
        reached = (n for n in range(WORST + 1, BEST + 1) if roll >= self.figure[f"quality-{n}"])
        return max(reached, default=WORST), f"rolled {roll}"

    def prices(self, fleet: Fleet, placed: list[Placed]) -> Iterable[Change]:
        return list(reinforcements.prices(self, self.catalogue, fleet, placed))

    def fate_at_table(self, ship: Ship, board: SideBoard, won: bool) -> str:
        if self.rank(ship) is None:
            return super().fate_at_table(ship, board, won)
        if board.value(ship.key, "stricken") or board.value(ship.key, "lost"):
            return LOST
        if board.value(ship.key, "surrendered"):
            return SURRENDERED
        return LOST if board.value(ship.key, "crewless") and not won else ""

    def survives(self, ship: Ship, marks: Mapping[str, int], won: bool) -> bool:
        return super().survives(ship, {**marks, "crew": 0} if won else marks, won)

    def suffered(self, ship: Ship, brought: Mapping[str, int], told: ShipReport) -> list[str]:
        if told.fate:
            # A wreck's figures are seldom entered, so they are not asked to show what befell it.
            fresh = (f for f, key in experience.TRACKS.items() if not ship.is_low(key, brought))
            return [LOST, *fresh]
        return experience.crossed(ship, brought, told.marks)

    def after_battle(self, fight: Fight, report: Report) -> Iterator[Change]:
        rules = cast(CatalogueEvaluator, self.evaluator).rules
        bonuses = (one for one in rules if isinstance(one, SurvivorExperience))
        hyperspace = next((one.dice for one in bonuses if one.row.in_force(fight.settings)), 0)
        yield from experience.earned(self.figure, fight, report, self.rank, hyperspace)
        if report.winner is None:
            return
        yield from self.pay(fight.players[report.winner], self.figure["won"], "a battle won")
        for ship in fight.ships[report.winner]:
            told, crew = fight.of(ship, report), ship.gauge("crew")
            if crew and crew.is_full(told.marks) and not told.fate:
                quality, why = self._crew()
                gain = quality - ship.tallies[QUALITY]
                yield ship.change("tally", QUALITY, gain, f"a new crew, {why}")

    def capture(self, state: State, place: Place, player: int, attacked: bool) -> Iterator[Change]:
        if (holder := state.holders.get(place.key, NOBODY)) == player:
            return
        yield from super().capture(state, place, player, attacked)
        if player and place.trait == targets.TRADE_ROUTE:
            prize = self.figure["route-picked" if attacked else "route-won"]
            yield from self.pay(player, prize, "the trade route")
            for rival in (one.player for one in state.active if one.player != player):
                yield from self.pay(rival, self.figure["route-rival"], "a rival's trade route")
        elif player:
            yield from self.pay(player, self.figure["captured"], "a target captured")
            if holder:
                yield from self.pay(holder, self.figure["target-lost"], "a target lost")

    def income(self, state: State, fleet: Fleet) -> Iterator[Change]:
        yield from super().income(state, fleet)
        for ship in (one for one in fleet.afloat if self.rank(one) is not None):
            traits = self.catalogue.entry[ship.entry].traits
            if ship.marks["damage"] and any(one.startswith("Self-Repair") for one in traits):
                yield ship.change("mark", "damage", -ship.marks["damage"])
            free = self.figure["flights"]
            for key in (one.key for one in ship.gauges if one.key in self.catalogue.entry):
                if regained := min(free, ship.marks[key]):
                    free -= regained
                    yield ship.change("mark", key, -regained)

    def new_turn(self, state: State) -> Iterator[Change]:
        for place in self.setup.places:
            if place.trait == targets.TRADE_ROUTE and place.key in state.holders:
                yield Change("hold", key=place.key)

    def ending(self, state: State) -> str:
        places = (one for one in self.setup.places if one.trait != targets.TRADE_ROUTE)
        holders = {state.holders.get(one.key) for one in places}
        if len(holders) == 1 and None not in holders:
            return "One player holds every target, which ends the campaign by its rules."
        if any(not fleet.afloat for fleet in state.active):
            return "A player has no ships left, which ends the campaign by its rules."
        return ""

    def ship_orders(self, state: State, ship: Ship) -> Iterator[Order]:
        if self.rank(ship) is not None:
            yield from orders.repair(self, state, ship)
            if ship.marks.total():
                yield orders.high_command(self, state, ship)
            yield from orders.with_dice(self, state, ship)
        yield plain_orders.refit(self.setup, ship, "The refit tables were not recovered.")

    def fleet_orders(self, state: State, fleet: Fleet) -> Iterator[Order]:
        yield reinforcements.reinforce(self, self.catalogue, fleet)
        yield from orders.swap_crews(fleet)
        yield from super().fleet_orders(state, fleet)
