"""The protocol for another program's file format: its game data, and the rosters that it saves.

A rule set in such a format is stored as one packed value, not as rows, and is never edited.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rules.engine.comparison import Comparison
from rules.engine.limits import Limits
from rules.engine.protocol import Evaluation, Evaluator
from rules.engine.roster import Roster

#: Is told of each step of a long read: in words, and as the share that is done, from 0 to 1.
Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Package:
    """A game's data files, read and checked, in the form in which they are stored."""

    #: The key of the format that read them.
    format: str
    game_key: str
    name: str
    credits: str
    #: Of the content alone, so that it is the same on every server.
    digest: str
    #: The revision of each file, by id. A roster is matched to its data by these.
    revisions: Mapping[str, str]
    packed: bytes


class Versioned(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def revision(self) -> int: ...


class GameData(Versioned, Protocol):
    """A game's data, unpacked. The site shows this much of it to whoever adds it."""

    @property
    def catalogues(self) -> Mapping[str, Versioned]:
        """The files that describe the factions, by id."""

    @property
    def warnings(self) -> Sequence[str]:
        """Flaws in the data that do not stop it from being used."""

    @property
    def unsupported(self) -> Sequence[str]:
        """The features that the data uses and the evaluator ignores."""

    @property
    def passed_over(self) -> Sequence[str]:
        """The same features, in a player's words."""


class SavedRoster(Protocol):
    """A roster file, parsed but not yet matched to any data."""

    @property
    def game_key(self) -> str: ...

    @property
    def needs(self) -> str:
        """The data that it was saved with, in words."""

    def fit(self, revisions: Mapping[str, str], digest: str) -> tuple[int, ...] | None:
        """How well a package of its game suits it. Higher is better, and None is not at all."""


class TextExport(Protocol):
    """A list that another program wrote as text, parsed but not yet matched to any data."""

    @property
    def needs(self) -> str:
        """What data must have to suit it, in words."""

    def may_use(self, catalogues: Iterable[str]) -> bool:
        """Whether it mentions a catalogue with one of these names."""


@dataclass(frozen=True)
class TextMatch:
    """A text export as a list on one game's data."""

    roster: Roster
    comparison: Comparison
    #: How well the data suits the text. Higher is better.
    fit: tuple[int, ...]
    #: Why the list is only one of several readings, if it is.
    doubt: str = ""


Text = TypeVar("Text", bound=TextExport)
Data = TypeVar("Data", bound=GameData)
Saved = TypeVar("Saved", bound=SavedRoster)


@dataclass(frozen=True)
class RosterWriter(Generic[Data]):
    """A type of file in which a list on the format's data can be exported."""

    extension: str
    label: str
    content_type: str
    #: Takes the list, its data and the data's digest.
    write: Callable[[Roster, Data, str], bytes]
    #: Takes a list with a snapshot.
    write_unchecked: Callable[[Roster], bytes]


class DataFormat(Protocol[Data, Saved, Text]):
    """A method that reads a file raises `Refused` if the file is broken or past a limit."""

    #: The value of `RuleSet.format`.
    key: str
    name: str
    #: The extension of what `write_data` gives.
    data_extension: str
    roster_writers: Sequence[RosterWriter[Data]]

    def is_data(self, files: Mapping[str, bytes], /) -> bool:
        """Whether the files, given by name, are meant as a game's data in this format."""

    def read_data(
        self, files: Mapping[str, bytes], limits: Limits, progress: Progress | None = None
    ) -> Sequence[Package]:
        """One package for each game in the files, and at least one."""

    def write_data(self, packed: bytes) -> bytes:
        """One file that `read_data` reads back with the same digest."""

    def unpack(self, packed: bytes) -> Data: ...

    def repack(self, packed: bytes) -> bytes | None:
        """The same data in a form that unpacks faster, if another release packed it."""

    def evaluator(self, data: Data, title: str, /) -> Evaluator:
        """`title` names the rule set in messages."""

    def is_roster(self, content: bytes, /) -> bool:
        """Whether the file is meant as a roster in this format, however broken it is."""

    def text_source(self, text: str, /) -> str:
        """The program that exported this text, if it is a list on such data. Otherwise empty."""

    def read_text(self, text: str, limits: Limits, /) -> Text: ...

    def match_text(self, text: Text, data: Data, limits: Limits, /) -> TextMatch | None:
        """None if the text is not a list on this data."""

    def read_roster(self, content: bytes, limits: Limits, /) -> Saved: ...

    def keep(self, roster: Saved, limits: Limits, /) -> Roster:
        """The roster as a list with a snapshot, for when no data fits it."""

    def unchecked(self, roster: Roster, /) -> Evaluation:
        """What a list with a snapshot shows."""

    def wanted(self, roster: Roster, /) -> Saved:
        """A list with a snapshot as a roster that holds nothing, to find the data that fits it."""

    def reopen(self, roster: Roster, limits: Limits, /) -> Saved:
        """A list with a snapshot as a whole roster, to convert it."""

    def convert(self, roster: Saved, data: Data, limits: Limits, /) -> tuple[Roster, Comparison]:
        """The roster as a list, and its saved costs against those that the data gives."""
