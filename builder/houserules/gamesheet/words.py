"""The stats and names that a workbook uses, gathered as its rows are read."""

import re
from typing import Literal

from builder.core.spreadsheets import Row
from builder.houserules import cells
from builder.houserules.gamesheet import columns, names
from builder.houserules.gamesheet.tables import Table, Workbook
from builder.houserules.services.own_games import key_for, same
from rules.engine.catalogue import MOST_BOXES, Catalogue, Stat
from rules.engine.limits import Refused
from rules.engine.text import fold, listed

Holder = Literal["entry", "weapon"]


class Words:
    def __init__(self, book: Workbook, base: Catalogue) -> None:
        self.book, self.base, self.report = book, base, book.report
        self.stats: dict[tuple[Holder, str], Stat] = {}
        #: Each name as it was first spelt, by what it names and then by `same`.
        self.spellings: dict[tuple[str, str], str] = {}

    def declare(self, table: Table, holder: Holder) -> None:
        earlier = {same(stat.label): stat for stat in self.base.stats_of(holder).values()}
        for name in table.others:
            heading = table.header[name][0]
            label = columns.BOXES.sub("", heading) or heading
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
            stat = self.stats[holder, same(columns.BOXES.sub("", heading) or heading)]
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

    def spelt(self, what: str, name: str) -> str:
        return self.spellings.setdefault((what, same(name)), name)

    def remark_on_spellings(self) -> None:
        """A slip like “Orc” for “Orcs” makes a second faction, or lets a unit escape a limit."""
        alike: dict[tuple[str, str], str] = {}
        for (what, _), name in self.spellings.items():
            stem = re.sub(r"e?s$|e$", "", fold(name).replace(" ", ""))
            if stem and (other := alike.setdefault((what, stem), name)) != name:
                self.report.remarks.append(f"“{other}” and “{name}” are read as two {what}s.")


def some(words: list[str]) -> str:
    distinct = list(dict.fromkeys(words))
    return listed([*distinct[:8], f"{len(distinct) - 8:,} more"] if distinct[9:] else distinct)
