"""The rows of a workbook's units, and which unit of the earlier version each is."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from builder.core.spreadsheets import Row
from builder.houserules.cells import BLANK
from builder.houserules.gamesheet import columns, names
from builder.houserules.gamesheet.tables import Table, Workbook
from builder.houserules.gamesheet.words import Words
from builder.houserules.services import own_games
from builder.houserules.services.own_games import same
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.limits import Refused, TooLarge


@dataclass
class Unit:
    """A row of a sheet of units."""

    table: Table
    row: Row
    name: str
    faction: str
    #: The same unit in the earlier version.
    earlier: Entry | None = None


def unit_rows(book: Workbook, words: Words) -> list[Unit]:
    tables, found = book.of("units"), list[Unit]()
    for table in tables:
        general = same(table.title) in map(same, columns.TITLES["units"])
        titled = "" if general or not tables[1:] or "faction" in table.header else table.title
        if titled:
            book.report.remarks.append(
                f"The sheet “{titled}” is read as a faction. If it is not one, "
                "give it a Faction column, which may be empty."
            )
        for row in table.rows:
            faction = table.line(row, "faction") or titled
            faction = words.spelt("faction", faction) if names.is_faction(faction) else ""
            if name := table.line(row, "name"):
                found.append(Unit(table, row, name, faction))
            else:
                table.fault(row, "name", "This row has no name.")
    if len(found) > (most := own_games.MOST["entries"]):
        raise TooLarge(f"A game can have {most:,} units, and the file has {len(found):,}.")
    if not found and not book.report.faults:
        raise Refused("The file has a header row, but no units under it.")
    first: dict[tuple[str, str], Unit] = {}
    for unit in found:
        if (other := first.setdefault((unit.faction, same(unit.name)), unit)) is not unit:
            where = f" of {other.table.title}" if other.table is not unit.table else ""
            message = f"Row {other.row.number}{where} has this name too. Rename or remove one."
            unit.table.fault(unit.row, "name", message)
    return found


def match_earlier(base: Catalogue, words: Words, units: list[Unit]) -> None:
    """By the id of a download, by name and faction, by a name that only one has, by figures."""
    free = dict(base.entry)

    def place(entry: Entry) -> tuple[str, str]:
        return same(base.name_of(entry.faction) if entry.faction else ""), same(entry.name)

    ids = Counter(unit.row.cells.get("id") for unit in units)
    by_place = {place(entry): entry.key for entry in free.values()}
    for unit in units:
        # A copied row has its original's id.
        if ids[key := unit.row.cells.get("id", "")] == 1:
            unit.earlier = free.pop(key, None)
    for unit in units:
        key = by_place.get((same(unit.faction), same(unit.name)), "")
        unit.earlier = unit.earlier or free.pop(key, None)
    new = Counter(same(unit.name) for unit in units if not unit.earlier)
    old = Counter(same(entry.name) for entry in free.values())
    by_name = {same(entry.name): entry for entry in free.values()}
    for unit in units:
        if not unit.earlier and new[same(unit.name)] == old[same(unit.name)] == 1:
            unit.earlier = free.pop(by_name[same(unit.name)].key)
    _match_renamed(base, list(free.values()), [unit for unit in units if not unit.earlier])
    for unit in units:
        if unit.earlier and not unit.faction and "faction" not in unit.table.header:
            was = base.faction.get(unit.earlier.faction)
            unit.faction = words.spelt("faction", was.name) if was else ""


def _match_renamed(base: Catalogue, gone: list[Entry], new: list[Unit]) -> None:
    """A new unit is a vanished one renamed, if they alone share a faction, points and stats."""
    stats = base.stats_of("entry")
    old: dict[object, list[Entry]] = defaultdict(list)
    for entry in gone:
        figures = frozenset((same(stats[k].label), same(str(v))) for k, v in entry.stats.items())
        faction = base.faction_name(entry.faction) if entry.faction else ""
        old[same(faction), str(entry.cost), figures].append(entry)
    fresh: dict[object, list[Unit]] = defaultdict(list)
    for unit in new:
        table, row = unit.table, unit.row
        figures = frozenset(
            (same(columns.BOXES.sub("", table.header[name][0])), same(text))
            for name in table.others
            if same(text := table.line(row, name)) not in BLANK
        )
        cost = re.match(r"\d*", table.line(row, "cost").replace(",", ""))
        fresh[same(unit.faction), cost and cost[0], figures].append(unit)
    for likeness, alike in fresh.items():
        if len(alike) == len(old[likeness]) == 1:
            alike[0].earlier = old[likeness][0]
