"""A fleet at the table: its ships, its running totals and the wind."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.force import Force
from rules.engine.sheet import Card
from rules.engine.table.formulas import any_of, of, own, total, when
from rules.engine.table.layout import LOST, OUT, Counter, Layout, Remark, State, Unit
from rules.engine.table.tracks import in_action, unit_of
from rules.engine.table.units import Part, by_heading, extended, lasting_only, side
from rules.games.gothic.boarders import PRIZE, TAKEN, boarders
from rules.games.gothic.figures import BoardingAction, FighterOperations, TorpedoEndurance
from rules.games.gothic.hangar import FLYING, SQUADRONS, hangar
from rules.games.gothic.orders import orders
from rules.games.gothic.phases import PHASES
from rules.games.gothic.ramming import Ramming
from rules.games.gothic.swarms import swarms
from rules.games.gothic.wind import EDGES, SolarWind

DESTROYED = "destroyed"


def layout(force: Force, cards: tuple[Card, ...]) -> Layout:
    ships = by_heading(_ship(force, card) for card in cards)
    wind = map(_wind, force.rules_of(SolarWind)[:1])
    return side((*wind, *ships), _figures(ships), PHASES)


def _ship(force: Force, card: Card) -> Unit:
    figure, destroyed = force.pick[card.selection].number, own(DESTROYED)
    operations, endurance, ramming = (
        next(iter(force.rules_of(FighterOperations)), None),
        next(iter(force.rules_of(TorpedoEndurance)), None),
        next(iter(force.rules_of(Ramming)), None),
    )
    race, squadrons = force.settings.get("race"), figure("fighter_squadrons")
    no_prizes = any(rule.leaves_hulk(race) for rule in force.rules_of(BoardingAction))
    parts = [
        Part(
            values={
                DESTROYED: any_of(own(t.key) >= t.boxes for t in card.tracks if t.key == "hits"),
                # A ship that is retaken fights no more, but its side has it back.
                LOST: destroyed | own(TAKEN),
                OUT: own(LOST) | own("retaken"),
            },
            states=(
                State("Destroyed", destroyed, "error"),
                State("Crippled", own("crippled") & ~own(OUT)),
            ),
        ),
        orders(ramming, figure("ram"), carrier=bool(operations) and squadrons > 0),
    ]
    if operations and squadrons > 0:
        parts.append(hangar(operations, squadrons, figure("launch_rate")))
    parts.append(boarders(figure("boarding_parties"), destroyed, takes_no_prizes=no_prizes))
    if figure("torpedoes") > 0:
        parts.append(swarms(endurance, figure("torpedoes")))
    plain = lasting_only(replace(unit_of(card), states=()), "hits", "crippled", SQUADRONS)
    return extended(plain, *parts)


def _wind(rule: SolarWind) -> Unit:
    edge = own("edge")
    choices = ("Not yet set", *(f"From {name}" for name in EDGES))
    return Unit(
        "wind",
        "Solar wind",
        counters=(Counter("edge", "It blows", "choice", len(EDGES), choices=choices),),
        remarks=(Remark("You choose on", when(~edge, rule.choosing)),),
    )


def _figures(ships: list[Unit]) -> Iterator[Remark]:
    yield in_action(ships, "Ships in action")
    if carriers := [ship.key for ship in ships if FLYING in ship.values]:
        yield Remark("Squadrons in flight", total(of(key, FLYING) for key in carriers))
        yield Remark("Squadrons lost", total(of(key, SQUADRONS) for key in carriers))
    yield Remark("Prizes held", total(of(ship.key, "prizes") for ship in ships))
    yield Remark("Ships captured", total(of(s.key, PRIZE) & ~of(s.key, DESTROYED) for s in ships))
