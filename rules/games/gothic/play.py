"""A fleet at the table: the nine phases, orders, fighters, torpedo swarms, prizes and the wind."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rules.engine.force import Force
from rules.engine.limits import Refused
from rules.engine.play import Panel, Play, Status
from rules.engine.sheet import Card
from rules.engine.text import counted
from rules.games.gothic.figures import BoardingAction, FighterOperations, TorpedoEndurance
from rules.games.gothic.ordnance import LAUNCH_ORDER, Hangar, Ledger
from rules.games.gothic.prizes import CAPTURED, HULK, RETAKEN, Boarders
from rules.games.gothic.ramming import AHEAD, BRACE, Ramming
from rules.games.gothic.wind import EDGES, SolarWind

ORDERS, LAUNCH, LAND = "Orders", "Launch fighters", "Land fighters"
SHOOTING, TORPEDOES, BOARDING = "Shooting", "Torpedoes", "Boarding"
#: By the name under which a ship's ledger holds each.
ORDER_NAMES = {"ahead": AHEAD, "brace": BRACE, LAUNCH_ORDER: "Launch Fighters"}
#: The key of the wind's panel, and of its direction in a game's state.
WIND = "wind"


class Action(NamedTuple):
    key: str
    label: str
    do: Callable[[], str]
    #: Why it cannot be done now. Empty if it can.
    obstacle: str = ""


class GothicPlay(Play):
    phases = (ORDERS, LAUNCH, "Movement", LAND, SHOOTING, TORPEDOES, "Ramming", BOARDING, "End")

    def __init__(self, force: Force, cards: Iterable[Card], state: Mapping[str, int]) -> None:
        super().__init__(cards, state)
        self.force = force
        self.operations = next(iter(force.rules_of(FighterOperations)), None)
        self.endurance = next(iter(force.rules_of(TorpedoEndurance)), None)
        self.ramming = next(iter(force.rules_of(Ramming)), None)
        self.wind = next(iter(force.rules_of(SolarWind)), None)
        race = force.settings.get("race")
        self.takes_no_prizes = any(r.leaves_hulk(race) for r in force.rules_of(BoardingAction))

    def status(self, card: Card) -> Status:
        hangar, boarders, out = self._hangar(card), self._boarders(card), self._out(card)
        states, remarks = [], hangar.remarks() if hangar else []
        if self._destroyed(card):
            states.append("Destroyed")
        if boarders.fate:
            states.append(boarders.fate)
        if not out:
            if self.marked(card, "crippled"):
                states.append("Crippled")
            states += [f"{name} order" for k, name in ORDER_NAMES.items() if self.marked(card, k)]
            remarks += self._ram_remarks(card)
        remarks += boarders.remarks()
        remarks += [
            (f"Swarm of turn {turn}", f"Strength {strength}")
            for turn, strength in self._ledger(card).by_turn("swarm").items()
        ]
        actions = tuple((a.key, a.label) for a in self._actions(card) if not a.obstacle)
        return Status(tuple(states), tuple(remarks), actions, out)

    def panels(self) -> Iterator[Panel]:
        if self.wind:
            edge = self.state.get(WIND, 0)
            remark = (
                ("Blows from", EDGES[edge - 1]) if edge else ("You choose on", self.wind.choosing)
            )
            buttons = tuple((str(n), f"From {name}") for n, name in enumerate(EDGES, 1))
            yield Panel(WIND, "Solar wind", (remark,), buttons, leads=True)

    def act(self, card_key: str, action: str) -> str:
        if any(panel.key == card_key and action in dict(panel.actions) for panel in self.panels()):
            self.state[WIND] = int(action)
            return f"The wind blows from {EDGES[int(action) - 1]}"
        card = self.card(card_key)
        found = next((own for own in self._actions(card) if own.key == action), None)
        if found is None:
            return super().act(card_key, action)
        if found.obstacle:
            raise Refused(f"{card.label} {found.obstacle}.")
        return f"{card.label}: {found.do()}"

    def advance(self) -> str:
        weakened = self._tire_swarms() if self.phase == TORPEDOES else 0
        said = super().advance()
        if self.phase == ORDERS:
            for ledger in map(self._ledger, self.cards.values()):
                _cancel_orders(ledger)
            for hangar in filter(None, map(self._hangar, self.cards.values())):
                hangar.start_turn()
        return f"{said}; {counted(weakened, 'torpedo swarm')} weakened" if weakened else said

    def score(self) -> tuple[tuple[str, str], ...]:
        cards = self.cards.values()
        fighting = sum(not self._out(card) for card in cards)
        figures = [("Ships in action", f"{fighting} of {len(cards)}")]
        if hangars := list(filter(None, map(self._hangar, cards))):
            figures.append(("Squadrons in flight", str(sum(h.flying for h in hangars))))
            figures.append(("Squadrons lost", str(sum(h.lost for h in hangars))))
        crews = list(map(self._boarders, cards))
        figures.append(("Prizes held", str(sum(crew.prizes for crew in crews))))
        taken = sum(self._boarders(c).fate == CAPTURED and not self._destroyed(c) for c in cards)
        return (*figures, ("Ships captured", str(taken)))

    def _actions(self, card: Card) -> Iterator[Action]:
        """The card's buttons. A lost ship keeps those for squadrons and swarms in flight."""
        out = self._out(card)

        def unless(*phases: str) -> str:
            if out:
                return "is out of the battle"
            names = " or ".join(phase.lower() for phase in phases)
            return "" if self.phase in phases else f"can do that only in the {names} phase"

        hangar, ledger = self._hangar(card), self._ledger(card)
        for key, name in ORDER_NAMES.items():
            if hangar if key == LAUNCH_ORDER else self.ramming:
                label = f"{'Cancel' if ledger[key] else 'Order:'} {name}"
                yield Action(key, label, partial(_switch_order, ledger, key), unless(ORDERS))
        if hangar:
            yield from _fighter_actions(hangar, unless)
        yield from _boarding_actions(self._boarders(card), unless(BOARDING), self._destroyed(card))
        if (strength := self._figure(card, "torpedoes")) > 0:
            fired = "has launched torpedoes this turn" if ledger["fired"] == self.turn else ""
            yield Action(
                "torpedoes",
                f"Launch torpedoes, strength {strength}",
                partial(self._fire, ledger, strength),
                unless(SHOOTING, TORPEDOES) or fired,
            )
        for turn, left in ledger.by_turn("swarm").items():
            weaken = partial(_weaken, ledger, turn)
            yield Action(f"weaken-{turn}", f"Weaken swarm of turn {turn}", partial(weaken, 1))
            yield Action(f"remove-{turn}", f"Remove swarm of turn {turn}", partial(weaken, left))

    def _ram_remarks(self, card: Card) -> Iterator[tuple[str, str]]:
        if self.ramming and self.marked(card, "ahead"):
            value = self._figure(card, "ram") + self.ramming.all_ahead_full_bonus
            yield "Ram value", f"{value} as the rammer, or if struck in front"
        if self.ramming and self.marked(card, "brace"):
            yield "If rammed", f"{self.ramming.damage_saved_by_bracing} less damage"

    def _destroyed(self, card: Card) -> bool:
        return any(track.key == "hits" and not self.left(card, track) for track in card.tracks)

    def _out(self, card: Card) -> bool:
        return self._destroyed(card) or bool(self._boarders(card).fate)

    def _boarders(self, card: Card) -> Boarders:
        carried = self._figure(card, "boarding_parties")
        return Boarders(self._ledger(card), carried, takes_no_prizes=self.takes_no_prizes)

    def _fire(self, ledger: Ledger, strength: int) -> str:
        ledger["fired"], ledger[f"swarm:{self.turn}"] = self.turn, strength
        return f"launched torpedoes at strength {strength}"

    def _tire_swarms(self) -> int:
        """A swarm moves in each torpedo phase, from the turn of its launch."""
        weakened = 0
        for ledger in map(self._ledger, self.cards.values()):
            for launched in ledger.by_turn("swarm"):
                if self.endurance and (loss := self.endurance.loss_after(self.turn - launched + 1)):
                    _weaken(ledger, launched, loss)
                    weakened += 1
        return weakened

    def _hangar(self, card: Card) -> Hangar | None:
        carried, rate = self._figure(card, "fighter_squadrons"), self._figure(card, "launch_rate")
        if self.operations is None or carried <= 0:
            return None
        return Hangar(self.operations, self._ledger(card), self.turn, carried, rate)

    def _ledger(self, card: Card) -> Ledger:
        return Ledger(self.state, card.key)

    def _figure(self, card: Card, option: str) -> int:
        return self.force.pick[card.selection].number(option)


def _fighter_actions(hangar: Hangar, unless: Callable[[str], str]) -> Iterator[Action]:
    none_ready = "" if hangar.ready else "has no squadron ready"
    none_flying = "" if hangar.flying else "has no squadron in flight"
    for key, phase, do, lack, squadrons, left in (
        ("launch", LAUNCH, hangar.launch, none_ready, hangar.ready, hangar.launches_left),
        ("land", LAND, hangar.land, none_flying, hangar.flying, hangar.landings_left),
    ):
        at_rate = "" if left > 0 else f"can {key} no more this turn"
        label = f"{key.title()} a squadron ({min(squadrons, left)} left)"
        yield Action(key, label, do, unless(phase) or lack or at_rate)
    yield Action("lose", "Lose a squadron in flight", hangar.lose, none_flying)


def _boarding_actions(crew: Boarders, not_now: str, destroyed: bool) -> Iterator[Action]:
    if not crew.takes_no_prizes:
        too_few = "" if crew.left > 1 else "has no party to spare"
        yield Action("claim", "Leave a party on a prize", crew.claim, not_now or too_few)
    yield Action(
        "lose-prize", "Lose a prize", crew.lose_prize, "" if crew.prizes else "has no prize"
    )
    if destroyed:
        return
    if not crew.carried and crew.fate != RETAKEN:
        label, obstacle = (
            ("Not boarded after all", "") if crew.overrun else ("Lost to boarders", not_now)
        )
        yield Action("overrun", label, partial(crew.switch, "overrun"), obstacle)
    if crew.fate in (CAPTURED, HULK) and not crew.takes_no_prizes:
        label = "Left a dead hulk" if crew.fate == CAPTURED else "Claimed by the enemy"
        yield Action("hulk", label, partial(crew.switch, "hulk"))
    if crew.fate in (CAPTURED, RETAKEN):
        label = "Retaken" if crew.fate == CAPTURED else "Lost again"
        yield Action("retaken", label, partial(crew.switch, "retaken"))


def _cancel_orders(ledger: Ledger) -> None:
    for key in ORDER_NAMES:
        ledger[key] = 0


def _switch_order(ledger: Ledger, key: str) -> str:
    given = not ledger[key]
    _cancel_orders(ledger)
    ledger[key] = int(given)
    return f"{ORDER_NAMES[key]} order {'given' if given else 'cancelled'}"


def _weaken(ledger: Ledger, turn: int, loss: int) -> str:
    ledger[f"swarm:{turn}"] -= loss
    left = ledger[f"swarm:{turn}"]
    return f"the swarm of turn {turn} is " + (f"at strength {left}" if left else "gone")
