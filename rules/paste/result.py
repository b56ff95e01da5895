"""What was made of a text, line by line."""

from dataclasses import dataclass, field
from typing import Literal

from rules.engine.roster import Roster, Value
from rules.engine.text import listed

Kind = Literal["matched", "ambiguous", "name", "setting", "heading", "comment", "unread"]
#: The answer that sends an ambiguous line to the notes.
LEAVE_OUT = "-"
MOST_CANDIDATES_NAMED = 8


@dataclass(frozen=True)
class Candidate:
    entry: str
    count: int
    label: str

    @property
    def key(self) -> str:
        return f"{self.count}:{self.entry}"


@dataclass(eq=False)
class Item:
    """A line, or one of the entries that a line lists."""

    number: int
    text: str
    kind: Kind
    #: What it was read as, or why it was not.
    meaning: str = ""
    remark: str = ""
    part: int = 0
    #: What the player is asked to choose from, and the answer.
    candidates: tuple[Candidate, ...] = ()
    answer: str = ""
    chosen: Candidate | None = None
    name: str = ""
    notes: str = ""
    options: dict[str, Value] = field(default_factory=dict)
    children: list["Item"] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"{self.number}.{self.part}"

    @property
    def doubt(self) -> str:
        place = f"Line {self.number}, “{self.text[:80]}”"
        if self.kind == "unread":
            return f"{place}: {self.meaning}"
        labels = [candidate.label for candidate in self.candidates]
        if len(labels) > MOST_CANDIDATES_NAMED:
            labels[MOST_CANDIDATES_NAMED:] = [f"{len(labels) - MOST_CANDIDATES_NAMED} more"]
        return f"{place}: do you mean {listed(labels, 'or')}?"


@dataclass(frozen=True)
class ParsedList:
    """The list that a text gives, with what was made of each line."""

    roster: Roster
    items: tuple[Item, ...]
    #: The labels of settings that the text must give and does not.
    missing: tuple[str, ...] = ()
    #: How well the text suits the catalogue, to compare games by.
    score: int = 0

    @property
    def questions(self) -> list[Item]:
        return [item for item in self.items if item.kind == "ambiguous"]

    @property
    def unsettled(self) -> list[Item]:
        return [item for item in self.items if item.kind in ("ambiguous", "unread")]
