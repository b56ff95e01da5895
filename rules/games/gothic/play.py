"""A fleet at the table: the nine phases, fighter operations and torpedo swarms."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rules.engine.force import Force
from rules.engine.limits import Refused
from rules.engine.play import Play, Status
from rules.engine.sheet import Card
from rules.engine.text import counted
from rules.games.gothic.figures import FighterOperations, TorpedoEndurance
from rules.games.gothic.ordnance import Hangar, Ledger

ORDERS, LAUNCH, LAND = "Orders", "Launch fighters", "Land fighters"
SHOOTING, TORPEDOES = "Shooting", "Torpedoes"


class Action(NamedTuple):
    key: str
    label: str
    do: Callable[[], str]
    #: Why it cannot be done now. Empty if it can.
    obstacle: str = ""


class GothicPlay(Play):
    phases = (ORDERS, LAUNCH, "Movement", LAND, SHOOTING, TORPEDOES, "Ramming", "Boarding", "End")

    def __init__(self, force: Force, cards: Iterable[Card], state: Mapping[str, int]) -> None:
        super().__init__(cards, state)
        self.force = force
        self.operations = next(iter(force.rules_of(FighterOperations)), None)
        self.endurance = next(iter(force.rules_of(TorpedoEndurance)), None)

    def status(self, card: Card) -> Status:
        plain, hangar = super().status(card), self._hangar(card)
        states, remarks = list(plain.states), hangar.remarks() if hangar else []
        if self.marked(card, "crippled") and not plain.out:
            states.append("Crippled")
        if hangar and hangar.ordered and not plain.out:
            states.append("Launch Fighters order")
        remarks += [
            (f"Swarm of turn {turn}", f"Strength {strength}")
            for turn, strength in self._ledger(card).by_turn("swarm").items()
        ]
        actions = tuple((a.key, a.label) for a in self._actions(card) if not a.obstacle)
        return Status(tuple(states), tuple(remarks), actions, plain.out)

    def act(self, card_key: str, action: str) -> str:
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
            for hangar in filter(None, map(self._hangar, self.cards.values())):
                hangar.start_turn()
        return f"{said}; {counted(weakened, 'torpedo swarm')} weakened" if weakened else said

    def score(self) -> tuple[tuple[str, str], ...]:
        cards = self.cards.values()
        fighting = sum(not Play.status(self, card).out for card in cards)
        figures = [("Ships in action", f"{fighting} of {len(cards)}")]
        if hangars := list(filter(None, map(self._hangar, cards))):
            figures.append(("Squadrons in flight", str(sum(h.flying for h in hangars))))
            figures.append(("Squadrons lost", str(sum(h.lost for h in hangars))))
        return tuple(figures)

    def _actions(self, card: Card) -> Iterator[Action]:
        """The card's buttons. A lost ship keeps those for squadrons and swarms in flight."""
        out = super().status(card).out

        def unless(*phases: str) -> str:
            if out:
                return "is out of the battle"
            names = " or ".join(phase.lower() for phase in phases)
            return "" if self.phase in phases else f"can do that only in the {names} phase"

        if hangar := self._hangar(card):
            yield from _fighter_actions(hangar, unless)
        ledger = self._ledger(card)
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
    order = f"{'Cancel' if hangar.ordered else 'Order:'} Launch Fighters"
    yield Action("order", order, hangar.switch_order, unless(ORDERS))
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


def _weaken(ledger: Ledger, turn: int, loss: int) -> str:
    ledger[f"swarm:{turn}"] -= loss
    left = ledger[f"swarm:{turn}"]
    return f"the swarm of turn {turn} is " + (f"at strength {left}" if left else "gone")
