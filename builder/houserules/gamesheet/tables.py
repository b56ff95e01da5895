"""Which sheet of a file holds what, and what is to be said about each cell."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from django.conf import settings
from openpyxl.utils import get_column_letter
from pydantic import ValidationError

from builder.core import spreadsheets
from builder.core.spreadsheets import Page, Row, plain
from builder.houserules.gamesheet import columns
from builder.houserules.services.own_games import same
from rules.engine.limits import Refused
from rules.engine.text import check_text

#: The columns that a sheet must have.
NEEDS = {
    "units": ("name", "cost"),
    "weapons": ("name",),
    "limits": (),
    "rules": ("name", "text"),
}
#: A heading that tells what a sheet holds, if its title does not.
TELLS = {"weapons": ("weapon", "weaponname"), "limits": ("limit", "appliesto")}
KNOWN = {
    kind: {plain(word): name for name, words in layout.items() for word in words}
    for kind, layout in columns.LAYOUTS.items()
}
DATE = re.compile(r"\d{4}-\d\d-\d\d 00:00:00")
LONG = ("notes", "text", "weapons", "traits", "of", "other", "requires", "excludes", "unit")


@dataclass(frozen=True)
class Fault:
    sheet: str
    row: int | None
    column: str
    message: str

    @property
    def place(self) -> str:
        parts = {"Sheet": self.sheet, "Row": self.row, "Column": self.column}
        return " · ".join(f"{word} {part}" for word, part in parts.items() if part)


@dataclass
class Report:
    #: Each stops the file from being saved.
    faults: list[Fault] = field(default_factory=list)
    #: What was left out or assumed.
    remarks: list[str] = field(default_factory=list)
    #: The cells that have a fault, as sheet, row and column. Each gets only its first.
    faulty: set[tuple[str, int | None, str]] = field(default_factory=set)
    #: A heading is at fault, so the rows under it cannot be judged.
    unreadable: bool = False


@dataclass(frozen=True)
class Table:
    kind: str
    title: str
    #: Each column's heading and letter, by its name. Those in `others` are named by their letter.
    header: Mapping[str, tuple[str, str]]
    #: The columns that have no meaning of their own.
    others: tuple[str, ...]
    rows: tuple[Row, ...]
    report: Report
    #: What stands alone in the first row, if that is above the header.
    caption: str = ""

    def fault(self, row: Row | None, name: str, message: str) -> None:
        heading, letter = self.header.get(name, ("", ""))
        column = f"{letter}: {heading}" if heading else letter
        if (place := (self.title, row.number if row else None, column)) not in self.report.faulty:
            self.report.faulty.add(place)
            self.report.faults.append(Fault(*place, message))

    @contextmanager
    def cell(self, row: Row, name: str) -> Iterator[str]:
        """The cell's text, or none if there is no such column. A refusal becomes its fault."""
        try:
            yield row.cells.get(name, "")
        except Refused as error:
            self.fault(row, name, str(error))
        except ValidationError as error:
            self.fault(row, name, f"{error.errors()[0]['msg']}.")

    def line(self, row: Row, name: str) -> str:
        return " ".join(row.cells.get(name, "").split())


@dataclass(frozen=True)
class Workbook:
    tables: Sequence[Table]
    report: Report

    def of(self, kind: str) -> list[Table]:
        return [table for table in self.tables if table.kind == kind]

    @property
    def game_name(self) -> str:
        stated = (table.line(row, "name") for table in self.of("game") for row in table.rows)
        return next(filter(None, stated), "")

    @property
    def caption(self) -> str:
        """The title row above the units. Over one of several sheets it would name a faction."""
        first, *others = self.of("units")
        fits = first.caption.isprintable() and len(first.caption) <= settings.LIMITS.name
        return first.caption if fits and not others else ""


def read(data: bytes) -> Workbook:
    report, tables = Report(), []
    pages = [
        page for page in spreadsheets.pages(data, KNOWN["units"], settings.LIMITS) if page.lines
    ]
    for page in pages:
        kind = _kind(page) if pages[1:] else "units"
        if kind is None:
            report.remarks.append(
                f"The sheet “{page.title}” is left out. It has no Name and Points columns, "
                "and is not called Weapons, Limits, Rules or Game."
            )
        else:
            tables.append(_game(page, report) if kind == "game" else _table(page, kind, report))
    if not any(table.kind == "units" for table in tables):
        raise Refused("The file has no units. It needs a header row with “Name” and “Points”.")
    report.unreadable = bool(report.faults)
    return Workbook(list(map(_checked, tables)), report)


def _kind(page: Page) -> str | None:
    for kind, titles in columns.TITLES.items():
        if plain(page.title) in map(plain, titles):
            return kind
    first = {plain(cells[0]) for _, cells in page.lines[:3]}
    if "weapon" in first:
        return "weapons"
    for kind in ("units", "rules", "limits", "weapons"):
        words = set(map(plain, page.lines[spreadsheets.header_in(page, KNOWN[kind])[1]][1]))
        has_all = {KNOWN[kind].get(word) for word in words} >= set(NEEDS[kind])
        if has_all and (kind not in TELLS or words & set(TELLS[kind])):
            return kind
    return None


def _table(page: Page, kind: str, report: Report) -> Table:
    layout, sheet = columns.LAYOUTS[kind], f"The sheet “{page.title}”" if page.title else "The file"
    score, index = spreadsheets.header_in(page, KNOWN[kind])
    top, headings = page.lines[index][0], [" ".join(h.split()) for h in page.lines[index][1]]
    places: dict[str, int] = {}
    meanings = ((columns.meaning(heading, layout), at) for at, heading in enumerate(headings))
    for (name, _), place in sorted((found, at) for found, at in meanings if found):
        places.setdefault(name, place)
    lacking = [layout[name][0] for name in NEEDS[kind] if name not in places]
    if not score:
        wanted = " and ".join(f"“{words[0]}”" for words in _examples(kind))
        raise Refused(f"{sheet} has no header row. It needs headings such as {wanted}.")
    if lacking:
        raise Refused(f"{sheet} has no “{lacking[0]}” column in its header, which is row {top}.")
    others = {get_column_letter(n + 1): n for n in range(len(headings)) if n not in places.values()}
    places |= others
    rows = spreadsheets.rows_under(page, index, places, settings.LIMITS)
    header = {name: (headings[at], get_column_letter(at + 1)) for name, at in places.items()}
    above = list(filter(None, page.lines[0][1])) if index else []
    caption = " ".join(above[0].split()) if len(above) == 1 else ""
    named = tuple(n for n in others if header[n][0])
    table = Table(kind, page.title, header, named, rows, report, caption)
    seen = set()
    for name, (heading, letter) in header.items():
        label = same(columns.BOXES.sub("", heading))
        with table.cell(Row(top, {}), name):
            check_text(heading, "The heading", 200)
        if not heading and any(row.cells[name] for row in rows):
            report.remarks.append(f"{sheet}: column {letter} has no heading, and is left out.")
        elif label in seen:
            table.fault(
                Row(top, {}), name, "Another column has this heading. Rename or remove one."
            )
        elif heading and name in others and kind in ("limits", "rules"):
            report.remarks.append(f"{sheet}: the column “{heading}” is not known, and is left out.")
        seen |= {label} - {""}
    return table


def _examples(kind: str) -> list[tuple[str, ...]]:
    layout = columns.LAYOUTS[kind]
    return [layout[name] for name in NEEDS[kind] or ("limit", "number", "of")]


def _game(page: Page, report: Report) -> Table:
    """A row for each setting, with its value under the setting's name."""
    rows = []
    for number, cells in page.lines:
        label, *values = filter(None, cells)
        if found := columns.meaning(label, columns.GAME):
            rows.append(Row(number, {found[0]: "\n".join(values)}))
        elif values and plain(values[0]) != "value":
            report.remarks.append(
                f"The sheet “{page.title}”: “{label[:60]}” is not known, and is left out."
            )
    return Table("game", page.title, {}, (), tuple(rows), report)


def _checked(table: Table) -> Table:
    """With each faulty cell emptied, so that the rest of the file can still be read."""
    rows = []
    for row in table.rows:
        cells = dict.fromkeys(row.cells, "")
        for name in row.cells:
            with table.cell(row, name) as text:
                if table.header.get(name, ("?",))[0]:
                    check_text(text, "It", 20_000 if name in (*LONG, "factions") else 200)
                if DATE.fullmatch(text):
                    raise Refused(
                        "The spreadsheet program has turned this into a date. "
                        "Format the column as text, and type it again."
                    )
                cells[name] = text
        rows.append(Row(row.number, cells))
    return replace(table, rows=tuple(rows))
