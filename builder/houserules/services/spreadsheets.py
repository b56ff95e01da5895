"""A draft's entries as a spreadsheet, one row each, and back again."""

import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from pydantic import ValidationError

from builder.core import spreadsheets as sheets
from builder.houserules import cells
from builder.houserules.columns import FIELDS, Columns
from builder.houserules.services import changes, drafts, no_effect
from builder.houserules.services.previews import Fault, Preview
from builder.houserules.services.price_list import PriceSheet
from rules.engine import values
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.limits import Refused
from rules.engine.text import fold, listed

#: Downloaded even if no entry fills them in, since every game shows them.
ALWAYS = ("key", "name", "kind", "traits", "details", "abilities", "presets", "note")
#: What a spreadsheet program makes of a figure such as 1/45.
AS_DATE = re.compile(r"[^\W\d]{3,4}\.?[- ]\d\d|\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{4}")


def rows(catalogue: Catalogue) -> Iterator[list[Any]]:
    columns = Columns(catalogue)
    used = {*ALWAYS, *no_effect.used_fields(catalogue), *columns.stats}
    yield [name for name in columns.names if name in used]
    for entry in catalogue.entries:
        yield [
            value if isinstance(value, int) else columns.text(name, value)
            for name, value in columns.values(entry).items()
            if name in used
        ]


def preview(catalogue: Catalogue, data: bytes) -> Preview:
    if prices := PriceSheet(catalogue).preview(data):
        return prices
    sheet = sheets.read(data, Columns(catalogue).spellings, settings.LIMITS)
    if not {"key", "name"} & sheet.header.keys():
        raise Refused("The file needs a “key” or a “name” column, to say which unit a row is.")
    builder = _PreviewBuilder(catalogue, sheet)
    for row in sheet.rows:
        builder.take(row)
    builder.check()
    return builder.found


def apply(catalogue: Catalogue, data: bytes, digest: str) -> Catalogue:
    """Refused if the catalogue no longer has `digest`, the one it had at the preview."""
    if catalogue.digest != digest:
        raise Refused("The draft has changed since the preview. Check the changes again.")
    found = preview(catalogue, data)
    if found.faults:
        raise Refused(f"Row {found.faults[0].row}: {found.faults[0].message}")
    return found.applied_to(catalogue)


class _PreviewBuilder:
    def __init__(self, catalogue: Catalogue, sheet: sheets.Sheet) -> None:
        self.catalogue, self.header, self.columns = catalogue, sheet.header, Columns(catalogue)
        self.found = Preview(ignored=sheet.ignored)
        self.row_of: dict[str, int] = {}
        self.factions = {fold(w): f.key for f in catalogue.factions for w in (f.name, f.key)}
        self.named: dict[str, list[Entry]] = {}
        for entry in catalogue.entries:
            for name in set(map(fold, (entry.name, entry.short_name, entry.key.split("/")[-1]))):
                self.named.setdefault(name, []).append(entry)

    def fault(self, row: int, name: str, message: str) -> None:
        letter = f" ({self.header[name]})" if name in self.header else ""
        self.found.faults.append(Fault(row, name + letter, message))

    def take(self, row: sheets.Row) -> None:
        if not (key := self._key(row)):
            return
        if self.row_of.setdefault(key, row.number) != row.number:
            self.fault(row.number, "key", f"“{key}” is also in row {self.row_of[key]}.")
            return
        old, faults = self.catalogue.entry.get(key), len(self.found.faults)
        if old and (like := row.cells.get("copy_of")):
            self.fault(row.number, "copy_of", f"{old.name} exists, so it cannot copy “{like}”.")
        start = old or self._original(row, key)
        before = self.columns.values(start) if start else {}
        given = {**before, "key": key}
        # A row with no key was matched by a short or loose name, which must not become the name.
        kept = {"key", "name"} if old and not row.cells.get("key") else {"key"}
        for name, text in row.cells.items():
            if name in (*kept, "copy_of"):
                continue
            was = sheets.tidy(self.columns.text(name, before[name])) if start else None
            # A copy's empty cells are those that it takes from its original.
            if text == was or (start and not old and not text):
                continue
            given.pop(name, None)
            try:
                given |= {name: self._value(name, text)} if text else {}
            except Refused as error:
                self.fault(row.number, name, str(error))
        try:
            entry = self.columns.entry(given)
        except ValidationError as error:
            for fault in error.errors():
                column, *within = fault["loc"] or ("",)
                if column == "stats":
                    column, within = self.columns.of_field(f"stats.{within[0]}"), []
                place = "".join(f"{p + 1 if isinstance(p, int) else p}: " for p in within)
                cause = fault["msg"].removeprefix("Value error, ")
                cause = "Fill this in" if fault["type"] == "missing" else cause
                column = column or fault.get("ctx", {}).get("field", "")
                self.fault(row.number, str(column), f"{'Item ' if place else ''}{place}{cause}.")
            return
        if len(self.found.faults) == faults:
            for stat, cause in self.catalogue.stat_faults(entry):
                name = self.columns.of_field(f"stats.{stat}") if stat else "weapons"
                self.fault(row.number, name, f"{cause}.")
        if len(self.found.faults) == faults:
            self._note(row.number, old, entry)

    def check(self) -> None:
        """Find the faults that depend on other rows, such as a link to an entry that is missing."""
        keys = {*self.catalogue.entry, *self.row_of}
        merged = self.found.applied_to(self.catalogue)
        for entry in self.found.entries:
            row = self.row_of[entry.key]
            links = [("variant_of", entry.variant_of), *(("craft", c.entry) for c in entry.craft)]
            for name, key in links:
                if key and key not in keys:
                    self.fault(row, name, f"There is no unit with the key “{key}”.")
            for key, value in entry.presets.items():
                if (option := merged.options_of[entry.key].get(key)) is None:
                    self.fault(row, "presets", f"This unit has no option “{key}”.")
                elif value is not None and not values.accepts(option, value):
                    self.fault(row, "presets", f"“{key}” must be {values.expected(option)}.")
        if not self.found.faults:
            originals, known = self.found.originals, self.catalogue.entry
            before = {e.key: known.get(originals.get(e.key, e.key)) for e in self.found.entries}
            for key, name, reason in no_effect.in_entries(drafts.validated(merged), before):
                self.fault(self.row_of[key], self.columns.of_field(name), reason)
        self.found.faults.sort(key=lambda fault: fault.row)

    def _original(self, row: sheets.Row, key: str) -> Entry | None:
        if not (text := row.cells.get("copy_of")):
            return None
        by_key = self.catalogue.entry.get(text.lower())
        found = [by_key] if by_key else self.named.get(fold(text), [])
        if len(found) != 1:
            self.fault(row.number, "copy_of", f"“{text}” does not name one unit. Give its key.")
            return None
        self.found.originals[key] = found[0].key
        return found[0]

    def _key(self, row: sheets.Row) -> str:
        if key := row.cells.get("key"):
            return key.lower()
        if not (name := row.cells.get("name")):
            self.fault(row.number, "name", "Give the unit's key or its name.")
            return ""
        faction = self.factions.get(fold(row.cells.get("faction", "")), "")
        near = [e for e in self.named.get(fold(name), ()) if faction in ("", e.faction)]
        same = [e.key for e in [e for e in near if fold(e.name) == fold(name)] or near]
        if len(same) > 1:
            self.fault(row.number, "name", f"“{name}” could be {listed(same, 'or')}. Give its key.")
            return ""
        taken = {*self.catalogue.entry, *self.row_of}
        return same[0] if same else changes.free_key(name, taken, faction)

    def _value(self, name: str, text: str) -> Any:
        if name == "faction":
            if fold(text) not in self.factions:
                raise Refused(f"There is no faction “{text}”.")
            return self.factions[fold(text)]
        if name in ("kind", "level"):
            known = {getattr(entry, name) for entry in self.catalogue.entries} - {""}
            if name == "level" and (setting := self.catalogue.settings.get("level")):
                known |= {str(value) for value, _ in setting.choices}
            text = next((key for key in sorted(known) if fold(key) == fold(text)), text)
            if known and text not in known:
                raise Refused(f"“{text}” must be {listed(sorted(known), 'or')}.")
        if stat := self.columns.stats.get(name):
            if stat.type == "text" and AS_DATE.fullmatch(text):
                raise Refused(
                    f"“{text}” is a date. Format the column as text and type the figure again, "
                    "or work in the XLSX file."
                )
            return cells.stat_value(stat, text)
        if cells.bare(FIELDS[name]) is int and text.lower() in cells.BLANK:
            return Entry.model_fields[name].default
        keyed = name in ("kind", "level", "variant_of", "tags", "confidence")
        return cells.from_text(FIELDS[name], text.lower() if keyed else text)

    def _note(self, row: int, old: Entry | None, entry: Entry) -> None:
        if old is None:
            self.found.changes.append((row, entry.name, "New unit", "", entry.key))
            old = Entry.model_construct(key=entry.key, name=entry.name, kind="")
        before, after = self.columns.values(old), self.columns.values(entry)
        differing = [name for name in after if before[name] != after[name] and name != "confidence"]
        for name in differing:
            was, now = (self.columns.text(name, side[name]) for side in (before, after))
            self.found.changes.append((row, entry.name, self.columns.label(name), was, now))
        if differing:
            self.found.entries.append(entry)
        else:
            self.found.unchanged += 1
