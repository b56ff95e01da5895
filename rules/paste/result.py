"""What was made of a text, line by line."""

from dataclasses import dataclass, field
from typing import Literal

from rules.engine.roster import Roster, Value
from rules.engine.text import listed

#: A "mentioned" line talks about ships, and adds none.
Kind = Literal[
    "matched", "ambiguous", "name", "setting", "heading", "comment", "mentioned", "unread"
]
#: The answer that sends an ambiguous line to the notes.
LEAVE_OUT = "-"
#: After a question's id, this names the count that the player typed.
COUNT = ".count"
MOST_CANDIDATES_NAMED = 8


@dataclass(frozen=True)
class Candidate:
    """One answer to a question."""

    key: str
    label: str
    #: What tells it from its like: its fleet and level.
    detail: str = ""
    entry: str = ""
    count: int = 1
    inside: bool = False

    def __str__(self) -> str:
        return f"{self.label} ({self.detail})" if self.detail else self.label


@dataclass(eq=False)
class Item:
    """A line, or one of the entries that a line lists."""

    number: int
    text: str
    kind: Kind
    #: What it was read as, or why it was not.
    meaning: str = ""
    details: str = ""
    #: Why it is a question, or what a sentence gave of the settings.
    remark: str = ""
    #: Names its question by its words, so that the answer outlasts changes to other lines.
    id: str = ""
    #: What the player is asked to choose from, and the answer.
    candidates: tuple[Candidate, ...] = ()
    answer: str = ""
    #: A count that the player typed, in place of the candidate's.
    count: str = ""
    chosen: Candidate | None = None
    #: One for the whole stack, or one for each copy.
    names: list[str] = field(default_factory=list)
    notes: str = ""
    options: dict[str, Value] = field(default_factory=dict)
    children: list["Item"] = field(default_factory=list)
    depth: int = 0

    @property
    def doubt(self) -> str:
        place = f"Line {self.number}, “{self.text[:80]}”"
        if not self.candidates:
            return f"{place}: {self.meaning}"
        labels = [str(candidate) for candidate in self.candidates]
        if len(labels) > MOST_CANDIDATES_NAMED:
            labels[MOST_CANDIDATES_NAMED:] = [f"{len(labels) - MOST_CANDIDATES_NAMED} more"]
        return " ".join(
            filter(None, (f"{place}:", self.remark, f"Do you mean {listed(labels, 'or')}?"))
        )


@dataclass(frozen=True)
class ParsedList:
    """The list that a text gives, with what was made of each line."""

    roster: Roster
    items: tuple[Item, ...]
    #: The labels of settings that the text must give and does not.
    missing: tuple[str, ...] = ()
    #: For an export, its first line. That is the list's name, unless the list names itself so.
    title: str = ""
    #: It has sentences, and no line that lists an entry.
    is_talk: bool = False
    #: The main settings that the text leaves at their defaults, each with that value.
    assumed: tuple[str, ...] = ()

    def of_kind(self, *kinds: Kind) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]

    @property
    def questions(self) -> list[Item]:
        return self.of_kind("ambiguous")

    @property
    def unsettled(self) -> list[Item]:
        return self.of_kind("ambiguous", "unread")
