"""The game that a workbook describes.

The file's units and stats take the place of the earlier ones. Where it has no sheet or column for
some other part, that part stays as it was.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from builder.core.spreadsheets import Row, whole_number
from builder.houserules import cells
from builder.houserules.gamesheet import columns, limits, names
from builder.houserules.gamesheet.tables import Fault, Table, Workbook
from builder.houserules.services import changes, drafts, own_games
from builder.houserules.services.own_games import Basics, key_for, same
from rules.engine.catalogue import MOST_BOXES, Catalogue, Entry, Faction, Game, Note, Stat, Weapon
from rules.engine.limits import Refused, TooLarge
from rules.engine.text import listed

Holder = Literal["entry", "weapon"]


@dataclass
class Unit:
    """A row of a sheet of units."""

    table: Table
    row: Row
    name: str
    faction: str
    #: The same unit in the earlier version.
    earlier: Entry | None = None


def game(book: Workbook, base: Catalogue, name: str = "") -> Catalogue | None:
    """`base` as the file has it, under `name` if one is given. None if the file has faults."""
    if book.report.faults:
        return None
    try:
        return Reader(book, base).game(name)
    except Refused as error:
        book.report.faults.append(Fault("", None, "", str(error)))
        return None


class Reader:
    def __init__(self, book: Workbook, base: Catalogue) -> None:
        self.book, self.base, self.report = book, base, book.report
        self.stats: dict[tuple[Holder, str], Stat] = {}
        #: Each name as it was first spelt, by what it names and then by `same`.
        self.spellings: dict[tuple[str, str], str] = {}

    def game(self, name: str) -> Catalogue | None:
        basics, listed_factions = self.basics()
        self.unit_word = basics.unit
        units = self.units()
        self.match_earlier(units)
        factions = self.factions(listed_factions, units)
        entries = self.armed(units, self.entries(units, factions))
        notes = self.notes()
        if self.report.faults:
            return None
        stats = sorted(self.stats.values(), key=lambda stat: stat.of)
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
        after = limits.applied(self.book, after, rows, mixed=basics.mixed)
        if self.report.faults:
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

    def units(self) -> list[Unit]:
        tables, found = self.book.of("units"), list[Unit]()
        for table in tables:
            general = same(table.title) in map(same, columns.TITLES["units"])
            titled = "" if general or not tables[1:] or "faction" in table.header else table.title
            if titled:
                self.report.remarks.append(
                    f"The sheet “{titled}” is read as a faction. If it is not one, "
                    "give it a Faction column, which may be empty."
                )
            for row in table.rows:
                faction = table.line(row, "faction") or titled
                faction = self.spelt("faction", faction) if names.is_faction(faction) else ""
                if name := table.line(row, "name"):
                    found.append(Unit(table, row, name, faction))
                else:
                    table.fault(row, "name", "This row has no name.")
        if len(found) > (most := own_games.MOST["entries"]):
            raise TooLarge(f"A game can have {most:,} units, and the file has {len(found):,}.")
        if not found and not self.report.faults:
            raise Refused("The file has a header row, but no units under it.")
        first: dict[tuple[str, str], Unit] = {}
        for unit in found:
            if (other := first.setdefault((unit.faction, same(unit.name)), unit)) is not unit:
                where = f" of {other.table.title}" if other.table is not unit.table else ""
                message = f"Row {other.row.number}{where} has this name too. Rename or remove one."
                unit.table.fault(unit.row, "name", message)
        return found

    def match_earlier(self, units: list[Unit]) -> None:
        """By the id of a download, by name and faction, and last by a name that only one has."""
        free = dict(self.base.entry)

        def place(entry: Entry) -> tuple[str, str]:
            return same(self.base.name_of(entry.faction) if entry.faction else ""), same(entry.name)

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
                unit.earlier = by_name[same(unit.name)]
            if unit.earlier and not unit.faction and "faction" not in unit.table.header:
                was = self.base.faction.get(unit.earlier.faction)
                unit.faction = self.spelt("faction", was.name) if was else ""

    def factions(self, stated: list[str], units: list[Unit]) -> dict[str, Faction]:
        """By name. A renamed faction is known by its units."""
        wanted = dict.fromkeys(
            [*(self.spelt("faction", n) for n in stated), *(u.faction for u in units)]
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
            self.report.remarks.append(f"With no faction, so open to every list: {_some(shared)}.")
        return found

    def entries(self, units: list[Unit], factions: dict[str, Faction]) -> list[Entry]:
        found, taken = [], set(self.base.entry)
        for table in self.book.of("units"):
            self.declare(table, "entry")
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
            given["stats"] = self.figures(table, row, "entry")
            with table.cell(row, "cost") as text:
                given["cost"] = self.cost(text, alone=sum(map(bool, row.cells.values())) == 1)
            if "type" in table.header:
                group = table.line(row, "type")
                given["group"] = group = "" if names.is_blank(group) else self.spelt("type", group)
                if group != start.group:
                    given["kind"] = own_games.kind_for(group)
            if "traits" in table.header:
                given["traits"] = self.traits(table, row)
            if "notes" in table.header:
                given["abilities"] = tuple(names.lines(row.cells["notes"]))
            found.append(start.model_copy(update=given))
        return found

    def armed(self, units: list[Unit], entries: list[Entry]) -> list[Entry]:
        shared, own = self.weapons(units)
        has_sheet, used, bare = bool(self.book.of("weapons")), set(), list[str]()
        earlier = {same(weapon.name): weapon for weapon in own_games.armoury(self.base).values()}
        found = []
        for at, (unit, entry) in enumerate(zip(units, entries, strict=True)):
            had = {same(weapon.name): weapon for weapon in entry.weapons}
            known = shared | own[at] if has_sheet else earlier | had
            carried = [weapon.name for weapon in entry.weapons if not own[at]]
            if "weapons" in unit.table.header:
                with unit.table.cell(unit.row, "weapons") as text:
                    carried = names.weapon_names(text, known)
            carried += [w.name for key, w in own[at].items() if key not in map(same, carried)]
            used |= set(map(same, carried))
            bare += [name for name in carried if same(name) not in known]
            weapons = (known.get(same(n)) or Weapon(name=self.spelt("weapon", n)) for n in carried)
            found.append(entry.model_copy(update={"weapons": tuple(weapons)}))
        if has_sheet and bare:
            self.report.remarks.append(f"Not among the weapons, so with no stats: {_some(bare)}.")
        if spare := [weapon.name for key, weapon in shared.items() if key not in used]:
            self.report.remarks.append(
                f"No unit carries these, so they are left out: {_some(spare)}."
            )
        return found

    def weapons(self, units: list[Unit]) -> tuple[dict[str, Weapon], list[dict[str, Weapon]]]:
        """Those that any unit may name, and for each unit those whose row names it."""
        shared: dict[str, Weapon] = {}
        own: list[dict[str, Weapon]] = [{} for _ in units]
        named: dict[str, list[int]] = {}
        for at, unit in enumerate(units):
            named.setdefault(same(unit.name), []).append(at)
        for table in self.book.of("weapons"):
            self.declare(table, "weapon")
            for row in table.rows:
                homes = [] if table.line(row, "unit") else [shared]
                with table.cell(row, "unit") as text:
                    faction = same(table.line(row, "faction"))
                    for name in [text] if same(text) in named else names.split(text):
                        places = named.get(same(name), ())
                        places = [n for n in places if _is_of(units[n], faction)]
                        if not places:
                            raise Refused(
                                f"There is no unit called “{name}”{faction and ' in that faction'}."
                            )
                        homes += [own[at] for at in places]
                with table.cell(row, "name"):
                    if not (name := table.line(row, "name")):
                        raise Refused("This row has no name.")
                    stats, traits = self.figures(table, row, "weapon"), self.traits(table, row)
                    weapon = Weapon(name=name, stats=stats, traits=traits)
                    if any(
                        home.setdefault(same(name), weapon) != weapon for home in homes or [shared]
                    ):
                        raise Refused(
                            "An earlier row gives this weapon other stats. Rename one, "
                            "or say whose each is in a “Unit” column."
                        )
        return shared, own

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

    def declare(self, table: Table, holder: Holder) -> None:
        earlier = {same(stat.label): stat for stat in self.base.stats_of(holder).values()}
        for name in table.others:
            heading = table.header[name][0]
            label = columns.BOXES.sub("", heading)[:200] or heading
            taken = {s.key for s in (*earlier.values(), *self.stats.values()) if s.of == holder}
            stat = self.stats.get((holder, same(label))) or earlier.get(same(label))
            stat = stat or Stat(key=key_for(label, taken), label=label, of=holder)
            # A download always marks its tick boxes, and a file of one's own may never have.
            kept = stat.track and (not self.book.of("game") or (holder, same(label)) in self.stats)
            track = holder == "entry" and (label != heading or kept)
            self.stats[holder, same(label)] = stat.model_copy(
                update={"label": label, "track": track}
            )
            found = columns.meaning(label, columns.UNITS)
            if found and found[0] == "cost":
                self.report.remarks.append(
                    f"The {'units' if holder == 'entry' else 'weapons'}' column “{heading}” "
                    "is only shown on cards. It is not added to a list's total."
                )
            elif found and holder == "entry" and found[0] in columns.UNIT_LIMITS:
                other = table.header[found[0]][0] if found[0] in table.header else label
                table.fault(None, name, f"This would mean the same as “{other}”. Rename it.")

    def figures(self, table: Table, row: Row, holder: Holder) -> dict[str, int | str]:
        found = {}
        for name in table.others:
            heading = table.header[name][0]
            stat = self.stats[holder, same(columns.BOXES.sub("", heading)[:200] or heading)]
            with table.cell(row, name):
                text = re.sub(r"^(-?\d+)[.,]00?$", r"\1", table.line(row, name))
                if (value := cells.stat_value(stat, text)) is None:
                    continue
                if stat.track and isinstance(value, int) and value > MOST_BOXES:
                    raise Refused(f"A stat can have {MOST_BOXES:,} tick boxes.")
                found[stat.key] = value
        return found

    def traits(self, table: Table, row: Row) -> tuple[str, ...]:
        with table.cell(row, "traits") as text:
            return tuple(dict.fromkeys(self.spelt("trait", name) for name in names.split(text)))
        return ()

    def cost(self, text: str, *, alone: bool) -> int:
        if not text:
            heading = " If the row is a heading, put its words in a Faction or Type column."
            raise Refused(f"Give its points, or 0 if it is free.{heading if alone else ''}")
        cost = 0 if same(text) == "free" else _points(text, self.unit_word)
        if not 0 <= cost <= 1_000_000:
            raise Refused("Points go from 0 to 1,000,000.")
        return cost

    def spelt(self, what: str, name: str) -> str:
        return self.spellings.setdefault((what, same(name)), name)


def _is_of(unit: Unit, faction: str) -> bool:
    """An empty cell fits any unit, and “Any” only those with no faction."""
    return same(unit.faction) == (faction if names.is_faction(faction) else "") or not faction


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


def _some(words: list[str]) -> str:
    distinct = list(dict.fromkeys(words))
    return listed([*distinct[:8], f"{len(distinct) - 8:,} more"] if distinct[9:] else distinct)
