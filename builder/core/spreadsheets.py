"""CSV and XLSX: written so that no text runs as a formula, and read as people save them."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.engine.limits import Limits, Refused, TooLarge, size_text
from rules.engine.text import UNSTORABLE, decode, fold, listed

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#: Text that Excel would run as a formula. It is written after an apostrophe, which `read` strips.
FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r])")
DELIMITERS = ",;\t|"
END = "\uffff"
HEADER_WITHIN = 30
MOST_COLUMNS = 200
#: A workbook may unpack to this many times the size allowed for a file.
UNPACKED_RATIO = 20

Lines = Iterable[tuple[int, Sequence[str]]]
Cells = Iterable[Iterable[str | int | float | None]]


@dataclass(frozen=True)
class Row:
    #: As a spreadsheet program numbers it.
    number: int
    cells: Mapping[str, str]


@dataclass(frozen=True)
class Page:
    #: Empty for a text file.
    title: str
    #: The rows that are not empty, each with its number.
    lines: list[tuple[int, Sequence[str]]]


@dataclass(frozen=True)
class Sheet:
    #: The known columns that the file has, each with its letter.
    header: Mapping[str, str]
    rows: tuple[Row, ...]
    #: The headings that are no known column.
    ignored: tuple[str, ...]


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with the byte order mark that Excel needs. Numbers stay numbers; None is blank."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Cells, title: str = "Sheet") -> bytes:
    return write_workbook({title: rows})


def write_workbook(sheets: Mapping[str, Cells]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        page.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if value is None or value == "":
                    continue
                cell = page.cell(number, column, value)
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"
                if number == 1:
                    cell.font = Font(bold=True)
                    page.column_dimensions[get_column_letter(column)].width = 18
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read(data: bytes, columns: Mapping[str, Iterable[str]], limits: Limits) -> Sheet:
    """The rows under the header. `columns` gives each column's name and its other spellings."""
    known = {plain(spelling): name for name in columns for spelling in (name, *columns[name])}
    found = [(*header_in(page, known), page) for page in pages(data, known, limits)]
    score, index, page = max(found, key=lambda one: one[0], default=(0, 0, Page("", [])))
    if not score:
        examples = listed(f"“{name}”" for name in islice(columns, 3))
        raise Refused(f"The file has no header row. It needs headings such as {examples}.")
    top, headings = page.lines[index]
    places: dict[str, int] = {}
    for place, heading in enumerate(headings):
        if (name := known.get(plain(heading))) and places.setdefault(name, place) != place:
            raise Refused(f"Row {top} has two columns for “{name}”. Remove one.")
    header = {name: get_column_letter(place + 1) for name, place in places.items()}
    ignored = tuple(heading for heading in headings if heading and plain(heading) not in known)
    return Sheet(header, rows_under(page, index, places, limits), ignored)


def pages(data: bytes, known: Mapping[str, str], limits: Limits) -> list[Page]:
    """A workbook's visible sheets, or a text split by the delimiter that gives the best header."""
    if len(data) > limits.file_bytes:
        raise TooLarge(f"The file is larger than the limit of {size_text(limits.file_bytes)}.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused("This is an old or password-protected Excel file. Save it as XLSX or CSV.")

    def filled(title: str, lines: Lines) -> Page:
        return Page(title, list(islice((one for one in lines if any(one[1])), limits.copies + 1)))

    if data.startswith(b"PK\x03\x04"):
        return [filled(title, lines) for title, lines in _workbook(data, limits).items()]
    splits = (filled("", lines) for lines in _texts(data))
    return [max(splits, key=lambda page: header_in(page, known)[0])]


def header_in(page: Page, known: Mapping[str, str]) -> tuple[int, int]:
    """How many columns the likeliest header names, and which line it is.

    `known` gives the column that each `plain` heading stands for.
    """
    lines = (cells for _, cells in page.lines[:HEADER_WITHIN])
    scores = [len({known[word] for word in map(plain, cells) if word in known}) for cells in lines]
    return (max(scores), scores.index(max(scores))) if scores else (0, 0)


def rows_under(
    page: Page, header: int, places: Mapping[str, int], limits: Limits
) -> tuple[Row, ...]:
    """The rows below that line, each with the cells that `places` names."""
    if len(page.lines) > limits.copies:
        raise TooLarge(f"The file has more than {limits.copies:,} rows.")
    (_, headings), *body = page.lines[header:]
    while body and _is_footer(body[-1][1]):
        body.pop()
    rows = []
    for number, cells in body:
        if cells[-1].endswith(END):
            raise Refused(f"Row {number} has a quotation mark that is never closed.")
        if any(cells[len(headings) :]):
            raise Refused(
                f"Row {number} has more cells than the header. "
                "Put quotation marks round any text that holds the separator."
            )
        found = {name: cells[at] if at < len(cells) else "" for name, at in places.items()}
        if any(found.values()) and list(cells) != list(headings):
            rows.append(Row(number, found))
    return tuple(rows)


def plain(heading: str) -> str:
    return re.sub(r"[\s_]", "", fold(heading[:200]))


def whole_number(text: str) -> int:
    """Reads 1200, 1,200, 1 200, 1200.0, 1200,00 or 1.2E+03. Refuses what could be two numbers."""
    bare = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text).strip().lstrip("'"))
    bare = re.sub(r"^\((.*)\)$|^(.+)-$", r"-\1\2", bare)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", bare):
        raise Refused(f"“{text}” could be thousands or a fraction. Write it without the point.")
    grouped = r"[+-]?[1-9]\d{0,2}([, '’.])\d{3}(?:\1\d{3})*(?!\1)(?:[.,]\d+)?"
    if found := re.fullmatch(grouped, bare):
        bare = bare.replace(found[1], "")
    if re.fullmatch(r"[+-]?\d{1,18}([.,]\d{0,18})?([eE][+-]?\d{1,2})?", bare):
        number = Decimal(bare.replace(",", "."))
        if number == number.to_integral_value():
            return int(number)
    raise Refused(f"“{text[:50]}” is not a whole number.")


def tidy(text: str) -> str:
    """Text as a cell gives it: with ordinary spaces, and none at the ends."""
    return re.sub("[\xa0\u2007\u202f]", " ", text).strip()


def _is_footer(cells: Sequence[str]) -> bool:
    """A row of totals, or the end of a Markdown code block."""
    label, *rest = filter(None, cells)
    sums = not any(re.match(r"[^\W\d]", cell) for cell in rest)
    return label == "```" or (sums and plain(label) in ("total", "totals", "grandtotal", "sum"))


def _texts(data: bytes) -> Iterator[Lines]:
    """The text split by each delimiter that it may be using."""
    text = decode(data).lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n")
    if UNSTORABLE.search(text[:2000].replace("\x0b", "").replace("\x0c", "")):
        raise Refused("This is not a spreadsheet. Save it as XLSX or CSV.")
    declared = re.match(r'"?sep=(.)"?[\r\n]+', text, re.IGNORECASE)
    for delimiter in declared[1] if declared else DELIMITERS:
        yield _split(text[declared.end() :] if declared else text, delimiter)


def _split(text: str, delimiter: str) -> Lines:
    # END is a sentinel line. If it does not come back as its own row, a quote was left open.
    stream = io.StringIO(f"{text}\n{END}", newline=None)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [END]:
                return
            bare = (c[1:] if c[:1] == "'" and FORMULA.match(c[1:]) else c for c in cells)
            yield number, [tidy(cell) for cell in islice(bare, MOST_COLUMNS)]
    except csv.Error:
        yield reader.line_num, [END]


def _workbook(data: bytes, limits: Limits) -> dict[str, Lines]:
    """The visible sheets. A formula gives its saved result, or else its own text."""
    most = min(limits.upload_bytes, UNPACKED_RATIO * limits.file_bytes)
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if len(parts) > limits.upload_files:
            raise TooLarge(f"The workbook has more than {limits.upload_files:,} parts.")
        if sum(part.file_size for part in parts) > most:
            raise TooLarge(f"The workbook unpacks to more than the limit of {size_text(most)}.")
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (_values(data, limits, saved) for saved in (True, False))
    except Refused:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Refused("This is not a readable workbook. Save it as XLSX or CSV.") from None
    return {
        title: [(n, list(map(_text, row, formulas[title][n]))) for n, row in result.items()]
        for title, result in results.items()
    }


def _values(data: bytes, limits: Limits, saved: bool) -> dict[str, dict[int, Sequence[object]]]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved)
    found: dict[str, dict[int, Sequence[object]]] = {}
    room = 2 * limits.copies
    for page in book.worksheets:
        if page.sheet_state != "visible":
            continue
        page.reset_dimensions()
        found[page.title] = {}
        for number, row in enumerate(page.iter_rows(values_only=True), 1):
            if row:
                found[page.title][number] = row[:MOST_COLUMNS]
            room -= 1 if row else 0
            if room < 0 or number > 2**20:
                raise TooLarge(f"The workbook has more than {limits.copies:,} rows.")
    width = {title: max(map(len, rows.values()), default=0) for title, rows in found.items()}
    return {
        title: {n: (*row, *[None] * (width[title] - len(row))) for n, row in rows.items()}
        for title, rows in found.items()
    }


def _text(result: object, formula: object) -> str:
    value = formula if result is None else result
    if isinstance(value, float):
        value = f"{value:.15g}"
    return "" if value is None else tidy(str(value).replace("_x000D_", ""))
