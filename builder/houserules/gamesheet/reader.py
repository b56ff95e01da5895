"""The game that a workbook describes.

The file's units and stats take the place of the earlier ones. Where it has no sheet or column for
some other part, that part stays as it was.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args

from builder.core.spreadsheets import whole_number
from builder.houserules import cells
from builder.houserules.gamesheet import limits, names
from builder.houserules.gamesheet.tables import Fault, Workbook
from builder.houserules.gamesheet.units import Unit, match_earlier, unit_rows
from builder.houserules.gamesheet.weapons import armed
from builder.houserules.gamesheet.words import Words, some
from builder.houserules.services import changes, drafts, own_games, own_limits
from builder.houserules.services.own_games import Basics, key_for, same
from rules.engine.catalogue import Catalogue, Entry, Faction, Game, Note
from rules.engine.limits import Refused
from rules.engine.text import listed


def game(book: Workbook, base: Catalogue, name: str = "") -> Catalogue | None:
    """`base` as the file has it, under `name` if one is given. None if the file has faults."""
    if book.report.unreadable:
        return None
    try:
        return Reader(book, base).game(name)
    except Refused as error:
        book.report.faults.append(Fault("", None, "", str(error)))
    return None


class Reader:
    def __init__(self, book: Workbook, base: Catalogue) -> None:
        self.book, self.base, self.report = book, base, book.report
        self.words = Words(book, base)

    def game(self, name: str) -> Catalogue | None:
        basics, listed_factions = self.basics()
        units = unit_rows(self.book, self.words)
        match_earlier(self.base, self.words, units)
        factions = self.factions(listed_factions, units)
        entries = armed(
            self.book, self.base, self.words, units, self.entries(units, factions, basics.unit)
        )
        notes = self.notes()
        self.words.remark_on_spellings()
        stats = sorted(self.words.stats.values(), key=lambda stat: stat.of)
        if not self.book.of("weapons"):
            stats += self.base.stats_of("weapon").values()
        parts: dict[str, Iterable[object]] = {
            "stats": stats,
            "entries": entries,
            "notes": notes,
            "factions": factions.values(),
        }
        after = changes.with_parts(self.base, **{part: tuple(v) for part, v in parts.items()})
        rows = [(unit.table, unit.row, entry) for unit, entry in zip(units, entries, strict=True)]
        after = own_limits.refreshed(self.base, after, mixed=basics.mixed)
        after = limits.applied(self.book, after, rows, mixed=basics.mixed)
        if self.report.faults:
            sheets = [table.title for table in self.book.tables]
            self.report.faults.sort(key=lambda fault: (sheets.index(fault.sheet), fault.row or 0))
            return None
        after = own_games.with_basics(after, replace(basics, name=name or basics.name))
        own_games.require_sound(self.base, after)
        return drafts.validated(after)

    def basics(self) -> tuple[Basics, list[str]]:
        given: dict[str, Any] = {}
        for table in self.book.of("game"):
            for row in table.rows:
                (name,) = row.cells
                with table.cell(row, name) as text:
                    if text or name in ("summary", "points"):
                        given[name] = _setting(name, text)
        factions = given.pop("factions", [])
        return replace(own_games.basics_of(self.base), **given), factions

    def factions(self, stated: list[str], units: list[Unit]) -> dict[str, Faction]:
        """By name. A renamed faction is known by its units."""
        wanted = dict.fromkeys(
            [*(self.words.spelt("faction", n) for n in stated), *(u.faction for u in units)]
        )
        wanted.pop("", None)
        earlier = {same(faction.name): faction for faction in self.base.factions}
        gone = {f.key: f for name, f in earlier.items() if name not in set(map(same, wanted))}
        found: dict[str, Faction] = {}
        for name in wanted:
            was = (u.earlier.faction for u in units if u.faction == name and u.earlier)
            known = earlier.get(same(name)) or next((gone.pop(k) for k in was if k in gone), None)
            taken = {*self.base.faction, *(faction.key for faction in found.values())}
            known = known or Faction(key=key_for(name, taken), name=name)
            found[name] = known.model_copy(update={"name": name})
        if found and (shared := [unit.name for unit in units if not unit.faction]):
            self.report.remarks.append(f"With no faction, so open to every list: {some(shared)}.")
        return found

    def entries(self, units: list[Unit], factions: dict[str, Faction], point: str) -> list[Entry]:
        found, taken = [], set(self.base.entry)
        for table in self.book.of("units"):
            self.words.declare(table, "entry")
        for unit in units:
            table, row = unit.table, unit.row
            faction = factions[unit.faction].key if unit.faction else ""
            start = unit.earlier or Entry(
                key=key_for(unit.name, taken, faction), name=unit.name, kind="unit"
            )
            taken.add(start.key)
            given: dict[str, object] = {
                "name": unit.name,
                "faction": faction,
                "confidence": "house",
            }
            given["stats"] = self.words.figures(table, row, "entry")
            with table.cell(row, "cost") as text:
                given["cost"] = self.cost(
                    text, point, alone=sum(map(bool, row.cells.values())) == 1
                )
            if "type" in table.header:
                group = table.line(row, "type")
                given["group"] = group = (
                    "" if names.is_blank(group) else self.words.spelt("type", group)
                )
                if group != start.group:
                    given["kind"] = own_games.kind_for(group)
            if "traits" in table.header:
                given["traits"] = self.words.traits(table, row)
            if "notes" in table.header:
                given["abilities"] = tuple(names.lines(row.cells["notes"]))
            found.append(start.model_copy(update=given))
        return found

    def notes(self) -> list[Note]:
        tables = self.book.of("rules")
        notes = [note for note in self.base.notes if not tables or note.when is not None]
        for table in tables:
            for row in table.rows:
                topic, text = table.line(row, "name"), row.cells["text"]
                if not topic:
                    table.fault(row, "name", "This row has no name.")
                elif text:
                    notes.append(Note(topic=topic, source="house", text=text))
        return notes

    def cost(self, text: str, point: str, *, alone: bool) -> int:
        if not text:
            heading = " If the row is a heading, put its words in a Faction or Type column."
            raise Refused(f"Give its points, or 0 if it is free.{heading if alone else ''}")
        cost = 0 if same(text) == "free" else _points(text, point)
        if not 0 <= cost <= 1_000_000:
            raise Refused("Points go from 0 to 1,000,000.")
        return cost


def _points(text: str, unit: str = "point") -> int:
    words = rf"(points?|pts?\.?|p|credits?|{re.escape(unit)}s?)( each)?"
    return whole_number(re.sub(rf"(?<=\d) ?{words}$", "", text, flags=re.IGNORECASE))


def _setting(name: str, text: str) -> object:
    line = " ".join(text.split())
    match name:
        case "factions":
            return list(filter(names.is_faction, names.split(text)))
        case "mixed":
            return cells.from_text(bool, line)
        case "unit":
            return names.singular(line[:30])
        case "points" if line:
            if not 1 <= (points := _points(line)) <= 1_000_000:
                raise Refused("A list's size goes from 1 to 1,000,000.")
            return points
        case "points":
            return None
        case "accent":
            if same(line) not in (colours := get_args(Game.model_fields["accent"].annotation)):
                raise Refused(f"The colour can be {listed(colours, 'or')}.")
            return same(line)
    return line
