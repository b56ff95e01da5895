"""The evaluation of a list that has a snapshot and no data. It shows everything and checks nothing.

The snapshot is made into data with one entry for each selection, and with no constraint, so that
lines, stat blocks and cards are drawn just as they are under real data.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from rules.battlescribe import table
from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.parser import Document
from rules.battlescribe.rosters import setting_of
from rules.battlescribe.snapshots import FORCE, wanted
from rules.battlescribe.system import System
from rules.engine.roster import Roster, Selection, Value, walk
from rules.engine.sheet import Card, Profile, Term
from rules.engine.snapshot import Record, Snapshot
from rules.engine.table.layout import Layout
from rules.engine.text import counted
from rules.engine.unknown import UnknownEvaluation
from rules.engine.verdict import Line, Problem

TERM = "Costs as saved; no rule was checked"


class UncheckedEvaluation(UnknownEvaluation):
    def __init__(self, roster: Roster) -> None:
        snapshot = roster.held_snapshot()
        data = _Data(snapshot)
        forces = data.forces(roster.selections, data.force_entries)
        system = System(data.documents())
        limits: dict[str, Value] = {
            setting_of(key, system): kind.limit
            for key, kind in snapshot.cost_types.items()
            if kind.limit is not None and key in system.cost_types
        }
        self.roster = roster
        self.shown = BattleScribeEvaluator(system, system.name).evaluate(
            Roster(roster.game, settings=limits, selections=forces)
        )
        entries = {one.id: one.entry for one in walk(roster.selections)}

        def line(one: Line) -> Line:
            return replace(one, entry=entries[one.id], children=tuple(map(line, one.children)))

        verdict = self.shown.verdict
        problems = [
            Problem(
                "unknown-ruleset",
                "error",
                f"This roster was not checked, as it is without its data: {wanted(roster).needs}.",
                "Use “Upload BattleScribe data” under Add a game, or ask the host for "
                "“battleline rules add”. The list's page then offers to check it.",
            )
        ]
        points = snapshot.cost_types.get(system.points_type)
        if points and points.total is not None and abs(points.total - verdict.spent) >= 0.01:
            stated = counted(int(points.total) if points.total % 1 == 0 else points.total, "point")
            message = (
                f"The roster was saved as {stated}, but its units add up to {verdict.spent:,}."
            )
            problems.append(Problem("saved-data", "note", message))
        self.verdict = replace(
            verdict,
            unchecked=True,
            problems=tuple(problems),
            lines=tuple(map(line, verdict.lines)),
            headline=" · ".join(dict.fromkeys([system.name, *verdict.headline.split(" · ")])),
            faction=verdict.faction if any(verdict.faction or ()) else (system.name, system.name),
            terms=(TERM,),
            room="",
            extra={"costs": verdict.extra["costs"], "unchecked": True},
        )

    def title(self, place: str) -> str:
        return self.shown.title(place)

    def profile(self, place: str) -> Profile:
        return self.shown.profile(place)

    def cards(self) -> Iterable[Card]:
        return self.shown.cards() if self._has_cards() else self._bare_cards()

    def glossary(self) -> tuple[Term, ...]:
        return self.shown.glossary()

    def layout(self) -> Layout:
        return self.shown.layout() if self._has_cards() else table.layout(self._bare_cards(), {})

    def _has_cards(self) -> bool:
        return any(True for _ in self.shown.cards())

    def _bare_cards(self) -> Iterator[Card]:
        """For a roster that was saved with no profile at all: each unit with what it holds."""
        for line in (line for lines in self.verdict.groups().values() for line in lines):
            block = Profile(remarks=(("With", line.summary),) if line.summary else ())
            for copy in range(1, 1 + (0 if line.container else line.count)):
                title = line.title + (f" ({copy} of {line.count})" if line.count > 1 else "")
                yield Card(f"{line.id}.{copy}", title, block, line.name.strip(), selection=line.id)


class _Data:
    """Gathers the entries, and gives each selection back under the id of its own entry."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.ids: Iterator[str] = (f"e{n}" for n in count())
        self.names = {one.id: one.name or one.id for one in snapshot.catalogues}
        self.catalogues: dict[str, Document] = {}
        self.categories: dict[str, str] = {}
        self.force_entries: list[Document] = []

    def documents(self) -> list[Document]:
        system, kinds = self.snapshot.system, self.snapshot.cost_types
        game = {
            "id": "system",
            "name": system.name or system.id,
            "costTypes": [{"id": key, "name": kind.name} for key, kind in kinds.items()],
            "categoryEntries": [{"id": key, "name": name} for name, key in self.categories.items()],
            "forceEntries": self.force_entries,
        }
        return [{"gameSystem": game}, *({"catalogue": one} for one in self.catalogues.values())]

    def forces(self, forces: Iterable[Selection], into: list[Document]) -> tuple[Selection, ...]:
        return tuple(self.force(one, into) if _is_force(one) else one for one in forces)

    def force(self, force: Selection, into: list[Document]) -> Selection:
        key = force.entry.rpartition(":")[2]
        blank = {"id": next(self.ids), "name": self.names.get(key, key), "gameSystemId": "system"}
        catalogue = self.catalogues.setdefault(key, {**blank, "selectionEntries": []})
        into.append(entry := {**self.entry(force), "forceEntries": []})
        children = tuple(
            self.force(one, entry["forceEntries"])
            if _is_force(one)
            else self.selection(one, catalogue["selectionEntries"])
            for one in force.selections
        )
        return replace(force, entry=f"{FORCE}{entry['id']}:{catalogue['id']}", selections=children)

    def selection(self, selection: Selection, into: list[Document]) -> Selection:
        into.append(entry := {**self.entry(selection), "selectionEntries": []})
        children = (self.selection(one, entry["selectionEntries"]) for one in selection.selections)
        return replace(selection, entry=entry["id"], selections=tuple(children))

    def entry(self, selection: Selection) -> Document:
        record = self.snapshot.records.get(selection.id) or Record(selection.entry)
        entry: Document = {
            "id": next(self.ids),
            "name": record.name or record.entry,
            "type": record.type or "upgrade",
            "costs": [{"typeId": key, "value": each} for key, each in record.costs.items()],
            "profiles": [
                {
                    "id": next(self.ids),
                    "name": one.name,
                    "typeName": one.type,
                    "characteristics": [
                        {"name": name, "typeId": f"c{n}", "$text": text}
                        for n, (name, text) in enumerate(one.characteristics)
                    ],
                }
                for one in map(self.snapshot.profiles.__getitem__, record.profiles)
            ],
            "rules": [
                {"id": next(self.ids), "name": one.name, "description": one.text}
                for one in map(self.snapshot.rules.__getitem__, record.rules)
            ],
        }
        if record.category:
            target = self.categories.setdefault(record.category, next(self.ids))
            entry["categoryLinks"] = [{"id": next(self.ids), "targetId": target, "primary": True}]
        return entry


def _is_force(selection: Selection) -> bool:
    return selection.entry.startswith(FORCE)
