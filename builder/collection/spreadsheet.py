"""A collection as CSV or XLSX. A row that could mean two things becomes a question."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.collection.kinds import Kind
from builder.collection.names import Names
from builder.core import spreadsheets
from rules.engine.limits import Limits, Refused, TooLarge

COLUMNS = {
    "name": ("ship name", "unit name", "model name"),
    "count": (
        *("qty", "quantity", "owned", "own", "have", "number", "amount", "copies", "how many"),
        *("qty owned", "quantity owned", "number owned", "no owned", "total"),
    ),
    "fleet": ("faction", "race", "army", "fleet list"),
    "id": ("key", "entry", "entry id"),
    "ship": ("ships", "unit", "units"),
    "model": ("models", "miniature", "miniatures", "mini", "item"),
    "class": ("ship class",),
    "type": ("ship type", "unit type"),
}
#: Any of these may say which miniature a row is. “Name” may also hold a ship's own name.
NAMING = ("name", "ship", "model", "class", "type", "id")
MOST_QUESTIONS = 300


@dataclass(frozen=True)
class Question:
    row: int
    message: str
    count: int = 0
    choices: tuple[Kind, ...] = ()


class _Listed(NamedTuple):
    row: int
    kind: Kind
    #: The entry that the row names. Empty if it does not say which fleet's.
    entry: str
    copies: int


@dataclass
class Reading:
    counts: Counter[str] = field(default_factory=Counter)
    questions: list[Question] = field(default_factory=list)
    #: The rows with no count, as in a checklist of all that could be owned.
    blank: list[int] = field(default_factory=list)
    ignored: tuple[str, ...] = ()

    def answered(self, answers: Mapping[int, str]) -> Counter[str]:
        """The counts, with each questioned row whose answer is one of its choices."""
        counts = self.counts.copy()
        for question in self.questions:
            for kind in question.choices:
                if kind.key == answers.get(question.row):
                    counts[kind.key] += question.count
        return counts


def rows(kinds: Mapping[str, Kind], counts: Mapping[str, int]) -> Iterator[tuple[str | int, ...]]:
    yield "Name", "Fleet", "Count", "Id"
    for key, kind in kinds.items():
        if key in counts:
            yield kind.title, kind.faction, counts[key], key


def read(data: bytes, kinds: Mapping[str, Kind], limits: Limits) -> Reading:
    sheet = spreadsheets.read(data, COLUMNS, limits)
    if not any(column in sheet.header for column in NAMING):
        raise Refused("The file has no column of names. Head one “Name” or “Id”.")
    if "count" not in sheet.header:
        raise Refused("The file has no column of counts. Head one “Count” or “Quantity”.")
    names, reading = Names(kinds.values()), Reading(ignored=sheet.ignored)
    listed: list[_Listed] = []
    for row in sheet.rows:
        if row.cells["count"] in ("", "-", "\u2013", "\u2014"):
            reading.blank.append(row.number)
            continue
        try:
            count = _count(row.cells["count"], limits.count)
        except Refused as refusal:
            place = f"Row {row.number}, column {sheet.header['count']}"
            reading.questions.append(Question(row.number, f"{place}: {refusal}"))
        else:
            found = _identify(row, sheet.header, names, count) if count else None
            if isinstance(found, Question):
                reading.questions.append(found)
            elif found:
                listed.append(found)
        if len(reading.questions) > MOST_QUESTIONS:
            raise TooLarge(
                f"More than {MOST_QUESTIONS} rows are unclear. Is the file for another game? "
                + reading.questions[0].message
            )
    _add_up(listed, reading)
    if not (reading.counts or reading.questions):
        raise Refused("The file has no row with a count of 1 or more.")
    return reading


def _add_up(listed: list[_Listed], reading: Reading) -> None:
    """One miniature under two fleets may be the same models twice. The fleet with most counts."""
    by_fleet: dict[str, Counter[str]] = {}
    for one in listed:
        if one.entry:
            by_fleet.setdefault(one.kind.key, Counter())[one.entry] += one.copies
    for one in listed:
        entry, most = by_fleet[one.kind.key].most_common(1)[0] if one.entry else ("", 0)
        if one.entry == entry:
            reading.counts[one.kind.key] += one.copies
            continue
        message = (
            f"Row {one.row}: the file also has {most:,} × {one.kind.title} under another fleet. "
            "Leave this row out if they are the same models, or choose the miniature to add it."
        )
        reading.questions.append(Question(one.row, message, one.copies, (one.kind,)))
    reading.questions.sort(key=lambda question: question.row)


def _count(text: str, most: int) -> int:
    count = spreadsheets.whole_number(
        re.sub(r"(?i)^[x\u00d7]\s*(?=\d)|(?<=\d)\s*[x\u00d7]$", "", text)
    )
    if not 0 <= count <= most:
        raise Refused(f"“{text}” is not a count from 0 to {most:,}.")
    return count


def _identify(
    row: spreadsheets.Row, letters: Mapping[str, str], names: Names, count: int
) -> _Listed | Question:
    cells = {column: row.cells[column] for column in NAMING if row.cells.get(column)}
    for column in ("type", "class"):
        if column in cells and cells.keys() - {column, "id"} and names.is_role(cells[column]):
            del cells[column]
    meant = {column: keys for column in cells if (keys := names.meant_by(cells[column]))}
    fleet = names.in_fleet(row.cells.get("fleet", ""))

    def ask(column: str, problem: str, keys: list[str]) -> Question:
        text = row.cells[column][:80]
        message = f"Row {row.number}, column {letters[column]}: “{text}” {problem}."
        return Question(
            row.number, message, count, tuple(dict.fromkeys(names.kinds[k] for k in keys))
        )

    if not cells:
        column = next(column for column in NAMING if column in letters)
        return Question(row.number, f"Row {row.number}, column {letters[column]} has no name.")
    if not meant:
        near = dict.fromkeys(key for text in cells.values() for key in names.like(text))
        in_fleet_first = sorted(near, key=lambda key: key not in fleet)
        return ask(next(iter(cells)), "is not a miniature of this game", in_fleet_first)
    column, keys = next(iter(meant)), set.intersection(*meant.values())
    if not keys:
        either = sorted(set.union(*meant.values()))
        return ask(column, "disagrees with another cell of the row", either)
    if fleet and not keys & fleet:
        return ask("fleet", f"has no “{cells[column][:80]}”", sorted(keys))
    keys = keys & fleet or keys
    if len(found := {names.kinds[key] for key in keys}) > 1:
        return ask(column, f"could be any of {len(found)} miniatures", sorted(keys))
    return _Listed(row.number, found.pop(), keys.pop() if len(keys) == 1 else "", count)
