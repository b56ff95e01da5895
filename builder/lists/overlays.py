"""What a higher app lays over a list, such as the campaign roster that a force is drawn from."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from rules.engine.protocol import Evaluation
from rules.engine.roster import Roster


class Banner(NamedTuple):
    """What the editor says above the list."""

    text: str
    link: str
    #: A button's label, and the page that it leads to.
    action: str
    address: str


class Overlay(Protocol):
    @property
    def key(self) -> str:
        """What a revision stores to find it again: its kind, a colon and an id."""

    @property
    def banner(self) -> Banner: ...

    @property
    def refusal(self) -> str:
        """For an edit that changes only what the overlay fixes."""

    def prepared(self, roster: Roster) -> Roster:
        """The list with all that the overlay fixes."""

    def evaluate(self, roster: Roster) -> Evaluation: ...


#: Registered by other apps, by kind. Each takes an id, and gives None once that no longer applies.
finders: dict[str, Callable[[str], Overlay | None]] = {}


def find(key: str) -> Overlay | None:
    kind, _, overlay_id = key.partition(":")
    return finders[kind](overlay_id) if kind in finders else None
