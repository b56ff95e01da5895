"""A list at the table: what is marked on its cards, and what follows from that.

The state is a flat mapping of whole numbers, so the site can store and undo it without knowing
the game. A number that is absent is 0.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.limits import Refused
from rules.engine.sheet import Card, Track

State = dict[str, int]


@dataclass(frozen=True)
class Status:
    """How one unit stands."""

    states: tuple[str, ...] = ()
    remarks: tuple[tuple[str, str], ...] = ()
    #: Buttons, each (action, label). `Play.act` carries them out.
    actions: tuple[tuple[str, str], ...] = ()
    #: It takes no further part.
    out: bool = False


@dataclass(frozen=True)
class Panel:
    """Something that is kept for the whole list, and not for one unit."""

    #: `Play.act` gets it in place of a card's key.
    key: str
    title: str
    remarks: tuple[tuple[str, str], ...]
    actions: tuple[tuple[str, str], ...]
    #: It stands before the units, and not after them.
    leads: bool = False


class Play:
    """Tracks and turns. A game subclasses it for phases, scoring and actions of its own.

    The methods that change the state do so in place, and say what they did.
    """

    phases: tuple[str, ...] = ()

    def __init__(self, cards: Iterable[Card], state: Mapping[str, int]) -> None:
        self.cards = {card.key: card for card in cards}
        self.state: State = dict(state)

    @property
    def turn(self) -> int:
        return self.state.get("turns", 0) + 1

    @property
    def phase(self) -> str:
        return self.phases[self.state.get("phase", 0) % len(self.phases)] if self.phases else ""

    @property
    def stage(self) -> str:
        """Tells every phase of every turn apart."""
        return f"{self.turn}.{self.state.get('phase', 0)}"

    def marked(self, card: Card, track: str) -> int:
        return self.state.get(f"{card.key}:{track}", 0)

    def left(self, card: Card, track: Track) -> int:
        return track.boxes - self.marked(card, track.key)

    def mark(self, card_key: str, track_key: str, step: int) -> str:
        card = self.card(card_key)
        track = next((track for track in card.tracks if track.key == track_key), None)
        if track is None:
            raise Refused(f"{card.label} has no such track.")
        marked = min(max(self.marked(card, track.key) + step, 0), track.boxes)
        self.state[f"{card.key}:{track.key}"] = marked
        if track.switch:
            return f"{card.label}: {track.label.lower()} {'on' if marked else 'off'}"
        return f"{card.label}: {track.label} {track.boxes - marked} of {track.boxes} left"

    def advance(self) -> str:
        """Go to the next phase, or the next turn."""
        self.state["phase"] = self.state.get("phase", 0) + 1
        if self.state["phase"] >= len(self.phases):
            self.state |= {"phase": 0, "turns": self.turn}
            for card in self.cards.values():
                self.state |= {f"{card.key}:{t.key}": 0 for t in card.tracks if t.each_turn}
        return f"Turn {self.turn}" + (f", {self.phase.lower()}" if self.phases else "")

    def act(self, card_key: str, action: str) -> str:
        raise Refused("That cannot be done now.")

    def status(self, card: Card) -> Status:
        states, out = [], False
        for track in card.tracks:
            left = self.left(card, track)
            if left == 0 and track.empty_state:
                states.append(track.empty_state)
                out = True
            elif track.threshold is not None and left <= track.threshold:
                states.append(track.threshold_state)
        return Status(tuple(states), out=out)

    def panels(self) -> Iterable[Panel]:
        return ()

    def in_action(self) -> list[Card]:
        return [card for card in self.cards.values() if not self.status(card).out]

    def score(self) -> tuple[tuple[str, str], ...]:
        """Figures for the whole list, as (label, text). The first is always in view."""
        return ()

    def card(self, key: str) -> Card:
        if key not in self.cards:
            raise Refused("That unit is not in this game.")
        return self.cards[key]
