"""Cards and reference text. A game declares them; one set of templates draws them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from rules.engine.limits import TooLarge
from rules.engine.profile import Profile as Profile
from rules.engine.profile import Table as Table
from rules.engine.profile import Term as Term
from rules.engine.verdict import Charge, Chit


@dataclass(frozen=True)
class Track:
    """A row of tick boxes. With `threshold` or fewer left, the unit is in `threshold_state`."""

    key: str
    label: str
    boxes: int
    threshold: int | None = None
    threshold_state: str = ""
    #: The unit's state with no box left, such as “Destroyed”. Empty if it fights on.
    empty_state: str = ""
    #: One box that is on or off. It is for table mode, and is not printed.
    switch: bool = False
    #: Cleared when a turn ends.
    each_turn: bool = False


@dataclass(frozen=True)
class Card:
    #: Stable for one copy of one selection, because table mode stores marks under it.
    key: str
    title: str
    profile: Profile
    name: str = ""
    group: str = ""
    cost: str = ""
    notes: str = ""
    tracks: tuple[Track, ...] = ()
    charges: tuple[Charge, ...] = ()
    chit: Chit | None = None
    #: The id of the selection that it is a copy of.
    selection: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.title})" if self.name else self.title


@dataclass(frozen=True)
class Reminder:
    """A rule to have at hand during the game."""

    topic: str
    text: str
    source: str = ""


def dealt(cards: Iterable[Card], limit: int) -> tuple[Card, ...]:
    found = tuple(islice(cards, limit + 1))
    if len(found) > limit:
        raise TooLarge(f"This list needs more than the limit of {limit:,} cards. Use the summary.")
    return found
