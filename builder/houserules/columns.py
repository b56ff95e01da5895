"""The columns of a spreadsheet of entries: an entry's fields, with a column for each stat."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from builder.houserules import cells
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.text import fold, titled

FIELDS = {name: info.annotation for name, info in Entry.model_fields.items()}
SPELLINGS = {
    "key": ("id",),
    "kind": ("type",),
    "faction": ("fleet",),
    "level": ("priority", "priority level"),
    "cost": ("price", "points", "pts"),
    "note": ("notes",),
    "copy_of": ("like",),
}
RESERVED = {fold(titled(word)) for word in chain(FIELDS, SPELLINGS, *SPELLINGS.values())}


class Columns:
    def __init__(self, catalogue: Catalogue) -> None:
        #: By column. A stat that is named like a field gets a prefix.
        self.stats = {
            f"stat_{key}" if fold(titled(key)) in RESERVED else key: stat
            for key, stat in catalogue.stats_of("entry").items()
        }
        self.names = [
            column for name in FIELDS for column in (self.stats if name == "stats" else [name])
        ]

    @property
    def spellings(self) -> dict[str, tuple[str, ...]]:
        """Each column that a file may have, with its other headings."""
        labels = {n: (s.label,) for n, s in self.stats.items() if fold(s.label) not in RESERVED}
        return {name: (SPELLINGS | labels).get(name, ()) for name in (*self.names, "copy_of")}

    def label(self, name: str) -> str:
        return self.stats[name].label if name in self.stats else titled(name)

    def of_field(self, field: str) -> str:
        """The column for an entry's field, or for a stat that is named as in `stats.hull`."""
        return next((n for n, stat in self.stats.items() if field == f"stats.{stat.key}"), field)

    def values(self, entry: Entry) -> dict[str, Any]:
        fields = entry.model_dump()
        return {
            name: entry.stats.get(self.stats[name].key) if name in self.stats else fields[name]
            for name in self.names
        }

    def text(self, name: str, value: Any) -> str:
        return cells.to_text(str if name in self.stats else FIELDS[name], value)

    def entry(self, values: Mapping[str, Any]) -> Entry:
        stats = {s.key: values[n] for n, s in self.stats.items() if values.get(n) is not None}
        fields = {name: value for name, value in values.items() if name not in self.stats}
        return Entry.model_validate({**fields, "stats": stats})
