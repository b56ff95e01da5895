"""A fleet's side of the board, put together from the parts."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from rules.engine.force import Force, Pick
from rules.engine.sheet import Card
from rules.engine.table.formulas import of
from rules.engine.table.layout import Layout, Remark, Unit
from rules.engine.table.tracks import POINTS, in_action, unit_of
from rules.engine.table.units import Part, extended
from rules.games.acta.figures import VictoryPoints
from rules.games.acta.search import Search
from rules.games.acta.table import admiral, criticals, hyperspace, score, special_actions
from rules.games.acta.table.boarding import boarding
from rules.games.acta.table.crew import crew
from rules.games.acta.table.damage_control import damage_control, repair_bonus
from rules.games.acta.table.figures import FIRST_ONES
from rules.games.acta.table.flights import flights, in_hangar
from rules.games.acta.table.hull import hull, turn_marks
from rules.games.acta.table.interceptors import interceptors
from rules.games.acta.table.movement import movement
from rules.games.acta.table.objectives import objectives
from rules.games.acta.table.random_losses import random_losses
from rules.games.acta.table.self_repair import self_repair
from rules.games.acta.table.shields import shields
from rules.games.acta.table.ship import FLEET, Ship
from rules.games.acta.table.stricken import stricken
from rules.games.acta.table.traits import traits_off
from rules.games.acta.table.turn import command, turn
from rules.games.acta.table.weapons import weapons
from rules.games.acta.table.wings import wing


def fleet_layout(cards: Sequence[Card], force: Force, initiative: int | None) -> Layout:
    units: list[Unit] = []
    ships: list[Unit] = []
    wings: list[tuple[Pick, Unit]] = []
    built: dict[Hashable, Unit] = {}
    for card in cards:
        pick = force.pick.get(card.selection)
        if pick and pick.entry.kind == "ship":
            # Ships that are alike share their formulas.
            kind = (pick.entry.key, card.profile, card.tracks, pick.parent is None)
            if kind not in built:
                built[kind] = extended(Unit("", ""), *_parts(Ship(pick, force, card)))
            units.append(replace(built[kind], key=card.key, label=card.label, card=card))
            ships.append(units[-1])
        elif pick:
            units.append(wing(card, pick, force))
            wings.append((pick, units[-1]))
        else:
            units.append(unit_of(card))
    panel = [
        turn(ships, force, initiative),
        criticals.shared_texts(),
        special_actions.shared_texts(),
    ]
    figures = [in_action(ships, "Ships in action")]
    if force.rules_of(VictoryPoints):
        figures.insert(0, Remark("Victory points conceded", of(POINTS.key, "conceded-text")))
    for rule in force.rules_of(Search)[:1]:
        panel.append(admiral.search(ships, rule))
        figures.append(admiral.ADMIRAL)
    return Layout(
        (*units, extended(Unit(FLEET, "The turn"), *panel), objectives(ships, wings, force)),
        figures=(*figures, *hyperspace.experience(ships, force)),
        scored=of(POINTS.key, "scored"),
        conceded=of(POINTS.key, "conceded"),
    )


def _parts(ship: Ship) -> Iterator[Part]:
    """In the order in which the card shows them."""
    first_one = ship.pick.matches(FIRST_ONES)
    yield from (hull(ship), shields(ship), turn_marks(), stricken(ship))
    yield from (criticals.criticals(first_one=first_one), *random_losses(ship))
    if not first_one:
        yield from (repair_bonus(ship), damage_control())
    yield from (special_actions.special_actions(ship), movement(ship), *weapons(ship))
    yield from (interceptors(ship), traits_off(ship), self_repair(ship))
    yield from (flights(ship), in_hangar(ship), crew(ship), command(ship))
    if not first_one:
        yield boarding(ship)
    yield from (hyperspace.beacon(ship), admiral.searcher(ship))
    yield from (score.leaving(ship), score.ship_score(ship))
