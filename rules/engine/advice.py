"""What is asked of an adviser, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from rules.engine.miniatures import Stock
from rules.engine.roster import Roster, Selection
from rules.engine.verdict import Verdict


@dataclass(frozen=True)
class Wishes:
    #: The ids of selections that must stay as they are.
    pins: frozenset[str] = frozenset()
    lean: str = ""
    #: The player's miniatures, if additions must keep to them.
    stock: Stock | None = None
    #: Saved designs to draw on.
    designs: tuple[Selection, ...] = ()


@dataclass(frozen=True)
class Step:
    action: Literal["add", "remove", "change"]
    count: int
    what: str
    #: One copy of what is added or removed, or of what the change leaves.
    selection: Selection = field(compare=False)

    @property
    def verb(self) -> str:
        return self.action.title()

    def __str__(self) -> str:
        return f"{self.verb} {self.count}× {self.what}"


@dataclass(frozen=True)
class Suggestion:
    roster: Roster
    verdict: Verdict
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Advice:
    suggestions: tuple[Suggestion, ...] = ()
    #: Why there are none.
    reason: str = ""
    #: A minimal set of rules and wishes that cannot all be met: dropping any one would do.
    conflict: tuple[str, ...] = ()


class Adviser(Protocol):
    #: If not, `finish` refuses.
    finishes: bool

    @property
    def leans(self) -> Mapping[str, str]:
        """The labels of what `Wishes.lean` may be, by key."""

    def mend(self, wishes: Wishes) -> Advice:
        """The smallest changes that make the list legal."""

    def finish(self, wishes: Wishes) -> Advice:
        """Legal lists that keep all of this one and leave nothing more to buy."""
