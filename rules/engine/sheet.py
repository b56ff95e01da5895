"""Stat blocks, cards and reference text. A game declares them; one set of templates draws them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from rules.engine.limits import TooLarge
from rules.engine.verdict import Charge


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Profile:
    stats: tuple[tuple[str, str], ...] = ()
    traits: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    #: Labelled remarks, such as (“Carries”, “4 Aurora flights”). The label may be empty.
    remarks: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Track:
    """A row of tick boxes. With `threshold` or fewer left, the unit is in `threshold_state`."""

    key: str
    label: str
    boxes: int
    threshold: int | None = None
    threshold_state: str = ""
    empty_state: str = ""


@dataclass(frozen=True)
class Card:
    #: The same for one copy of one selection every time the sheet is made.
    key: str
    title: str
    profile: Profile
    name: str = ""
    group: str = ""
    cost: str = ""
    notes: str = ""
    tracks: tuple[Track, ...] = ()
    charges: tuple[Charge, ...] = ()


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
