"""What an uploaded spreadsheet would do to a draft."""

from dataclasses import dataclass, field

from builder.houserules.services import changes
from rules.engine.catalogue import Catalogue, Entry


@dataclass(frozen=True)
class Fault:
    row: int
    column: str
    message: str


@dataclass
class Preview:
    """What a file would do to a catalogue. An entry that the file leaves out stays."""

    entries: list[Entry] = field(default_factory=list)
    #: For each new entry that is a copy, the key of its original.
    originals: dict[str, str] = field(default_factory=dict)
    #: Row, entry, column, before and after.
    changes: list[tuple[int, str, str, str, str]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    unchanged: int = 0
    ignored: tuple[str, ...] = ()

    def applied_to(self, catalogue: Catalogue) -> Catalogue:
        for entry in self.entries:
            if entry.key in self.originals:
                catalogue = changes.add_copy(catalogue, self.originals[entry.key], entry)
        return changes.put_entries(catalogue, self.entries)
