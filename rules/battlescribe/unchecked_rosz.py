"""An unchecked list as a .rosz file, from what its roster saved.

A snapshot has no ids for profiles, rules and categories. Other programs show those by name, so
their ids are made from the names.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from rules.battlescribe import rosz
from rules.battlescribe.rosz import FORCE, Element, add, wrapper
from rules.engine.roster import Roster, Selection
from rules.engine.snapshot import DataFile, Record, Snapshot


def write(roster: Roster) -> bytes:
    snapshot = roster.held_snapshot()
    root = rosz.start(roster, _id(repr(roster)), _file("gameSystem", snapshot.system))
    writer = _Writer(snapshot)
    totals = wrapper(root, "costs")
    for key, kind in snapshot.cost_types.items():
        if kind.limit is not None:
            writer.cost(wrapper(root, "costLimits"), "costLimit", key, Decimal(str(kind.limit)))
    writer.forces(root, roster.selections, "")
    for key in snapshot.cost_types:
        writer.cost(totals, "cost", key, writer.totals[key])
    return rosz.finish(root, roster)


class _Writer:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.catalogues = {one.id: one for one in snapshot.catalogues}
        self.totals: dict[str, Decimal] = defaultdict(Decimal)

    def record(self, selection: Selection) -> Record:
        return self.snapshot.records.get(selection.id) or Record(selection.entry)

    def forces(self, parent: Element, forces: Iterable[Selection], suffix: str) -> None:
        for force in forces:
            entry, _, key = force.entry.removeprefix(FORCE).rpartition(":")
            catalogue = _file("catalogue", self.catalogues.get(key, DataFile(key)))
            units = [one for one in force.selections if not rosz.is_force(one)]
            names = {_id(name): name for one in units if (name := self.record(one).category)}
            names = {rosz.NO_CATEGORY: "Uncategorised", **names}
            for copy in range(force.count):
                own = f"{suffix}-{copy}" if force.count > 1 else suffix
                element = self.element(wrapper(parent, "forces"), "force", force, own)
                element.attrib.update({"entryId": entry, **catalogue})
                for unit in units:
                    self.selection(element, unit, 1, own)
                rosz.categories(element, force.id + own, names, None)
                self.forces(element, filter(rosz.is_force, force.selections), own)
                # The schema has no place for these, but New Recruit saves them, and without data
                # nothing else could tell them.
                self.costs(element, self.record(force), 1)

    def selection(self, parent: Element, selection: Selection, copies: int, suffix: str) -> None:
        record, number = self.record(selection), copies * selection.count
        element = self.element(wrapper(parent, "selections"), "selection", selection, suffix)
        element.attrib.update({"entryId": selection.entry, "number": str(number)})
        element.set("type", rosz.TYPES.get(record.type, "upgrade"))
        if record.group_id:
            element.set("entryGroupId", record.group_id)
        for child in selection.selections:
            self.selection(element, child, number, suffix)
        self.costs(element, record, number)
        if name := record.category:
            rosz.categories(element, selection.id + suffix, {_id(name): name}, _id(name))

    def element(self, parent: Element, tag: str, selection: Selection, suffix: str) -> Element:
        record = self.record(selection)
        element = add(parent, tag, id=selection.id + suffix, name=record.name)
        if selection.name:
            element.set("customName", selection.name)
        if selection.notes:
            add(element, "customNotes").text = selection.notes
        for key in record.rules:
            rule = self.snapshot.rules[key]
            row = add(wrapper(element, "rules"), "rule", id=key, name=rule.name, hidden="false")
            add(row, "description").text = rule.text
        for key in record.profiles:
            profile = self.snapshot.profiles[key]
            kind = {"hidden": "false", "typeId": _id(profile.type), "typeName": profile.type}
            row = add(wrapper(element, "profiles"), "profile", id=key, name=profile.name, **kind)
            for name, text in profile.characteristics:
                column = {"name": name, "typeId": _id(f"{profile.type}/{name}")}
                add(wrapper(row, "characteristics"), "characteristic", **column).text = text
        return element

    def costs(self, element: Element, record: Record, number: int) -> None:
        for key, each in record.costs.items():
            amount = Decimal(str(each)) * number
            self.totals[key] += amount
            self.cost(wrapper(element, "costs"), "cost", key, amount)

    def cost(self, parent: Element, tag: str, key: str, amount: Decimal) -> None:
        name, value = self.snapshot.cost_types[key].name, round(amount, 4).normalize()
        add(parent, tag, name=name, typeId=key, value=f"{value:f}")


def _file(kind: str, file: DataFile) -> dict[str, str]:
    revision = {f"{kind}Revision": file.revision} if file.revision else {}
    return {f"{kind}Id": file.id, f"{kind}Name": file.name, **revision}


def _id(name: str) -> str:
    return hashlib.blake2b(name.encode(), digest_size=8).hexdigest()
