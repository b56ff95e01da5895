"""A saved roster as a list that needs no data, and that list as a saved roster again."""

import hashlib
import json
from collections.abc import Iterable
from decimal import Decimal
from typing import TypeVar

from rules.battlescribe import rosters, saved
from rules.battlescribe.parser import Document, text_of
from rules.battlescribe.values import flag
from rules.engine.limits import Limits
from rules.engine.roster import Roster, Selection, check_limits
from rules.engine.snapshot import CostType, DataFile, Record, SavedProfile, SavedRule, Snapshot
from rules.engine.text import OVERRIDE

FORCE = "force:"
Shared = TypeVar("Shared", SavedProfile, SavedRule)


def keep(roster: saved.SavedRoster, limits: Limits) -> Roster:
    """The roster as a list with a snapshot."""
    forces, items = rosters.as_saved(roster, limits)
    profiles: dict[str, SavedProfile] = {}
    rules: dict[str, SavedRule] = {}
    # One item may have become many selections.
    distinct = {id(item): item for item in items.values()}
    records = {key: _record(item, profiles, rules) for key, item in distinct.items()}
    snapshot = Snapshot(
        system=_file(roster.system),
        catalogues=tuple(map(_file, roster.catalogues)),
        cost_types={
            _text(key): CostType(
                _text(name), _float(roster.totals.get(key)), _float(roster.limits.get(key))
            )
            for key, name in roster.cost_names.items()
        },
        records={key: records[id(item)] for key, item in items.items()},
        profiles=profiles,
        rules=rules,
    )
    kept = Roster(roster.game_key, roster.name, roster.notes, None, {}, forces, snapshot=snapshot)
    check_limits(kept, limits)
    return kept


def reopen(roster: Roster, limits: Limits) -> saved.SavedRoster:
    """A list with a snapshot, with any edits since, as if its file had just been read."""
    snapshot = roster.held_snapshot()
    catalogues = {one.id: one for one in snapshot.catalogues}

    def costs(amounts: Iterable[tuple[str, float | None]]) -> list[Document]:
        return [
            {"typeId": key, "name": snapshot.cost_types[key].name, "value": amount}
            for key, amount in amounts
            if amount is not None
        ]

    def node(selection: Selection, holders: int, is_force: bool) -> Document:
        record = snapshot.records.get(selection.id) or Record(selection.entry)
        number = 1 if is_force else holders * selection.count
        inner: list[Selection] = []
        own: list[Selection] = []
        for child in selection.selections:
            (inner if is_force and child.entry.startswith(FORCE) else own).append(child)
        found = {
            "id": selection.id,
            "entryId": selection.entry,
            "name": record.name,
            "type": record.type,
            "entryGroupId": record.group_id,
            "group": record.group,
            "number": number,
            "customName": selection.name,
            "customNotes": selection.notes,
            "costs": costs((key, each * number) for key, each in record.costs.items()),
            "selections": [node(one, number, False) for one in own],
            "forces": forces(inner),
        }
        if is_force:
            entry, _, key = selection.entry.removeprefix(FORCE).rpartition(":")
            found |= {"entryId": entry, **_named("catalogue", catalogues.get(key, DataFile(key)))}
        return found

    def forces(selections: Iterable[Selection]) -> list[Document]:
        # A force has no number, so each copy is written out.
        return [
            {**node(one, 1, True), "id": f"{one.id}-{copy}" if copy else one.id}
            for one in selections
            for copy in range(one.count)
        ]

    kinds = snapshot.cost_types.items()
    document = {
        **_named("gameSystem", snapshot.system),
        "name": roster.name,
        "customNotes": roster.notes,
        "costs": costs((key, kind.total) for key, kind in kinds),
        "costLimits": costs((key, kind.limit) for key, kind in kinds),
        "forces": forces(roster.selections),
    }
    return saved.read(json.dumps({"roster": document}).encode(), limits)


def wanted(roster: Roster) -> saved.SavedRoster:
    """Only the data that a list with a snapshot was saved with, to find data that fits it."""
    snapshot = roster.held_snapshot()
    system, *catalogues = (
        saved.Source(one.id, one.name, one.revision)
        for one in (snapshot.system, *snapshot.catalogues)
    )
    return saved.SavedRoster("", "", "", system, tuple(catalogues), {}, {}, {}, ())


def _record(
    item: saved.Item, profiles: dict[str, SavedProfile], rules: dict[str, SavedRule]
) -> Record:
    def shown(key: str) -> list[Document]:
        return [one for one in item.raw.get(key, ()) if not flag(one.get("hidden"))]

    categories = item.raw.get("categories", ())
    primary = (one.get("name") for one in categories if flag(one.get("primary")))
    return Record(
        entry=item.entry,
        name=_text(item.name),
        type=_text(item.raw.get("type")),
        group_id=_text(item.group_id),
        group=_text(item.group_name),
        category=_text(next(primary, "")),
        costs={_text(key): float(cost / item.number) for key, cost in item.costs.items() if cost},
        profiles=_shared(map(_profile, shown("profiles")), profiles),
        rules=_shared(map(_rule, shown("rules")), rules),
    )


def _profile(raw: Document) -> SavedProfile:
    figures = tuple(
        (_text(one.get("name")), _text(one.get("$text", one.get("value"))))
        for one in raw.get("characteristics", ())
    )
    return SavedProfile(_text(raw.get("name")), _text(raw.get("typeName")), figures)


def _rule(raw: Document) -> SavedRule:
    return SavedRule(_text(raw.get("name")), _text(raw.get("description")))


def _shared(found: Iterable[Shared], pool: dict[str, Shared]) -> tuple[str, ...]:
    """Puts each in the pool, under a key that its content gives."""
    own = {hashlib.blake2b(repr(one).encode(), digest_size=6).hexdigest(): one for one in found}
    pool.update(own)
    return tuple(own)


def _file(source: saved.Source) -> DataFile:
    return DataFile(_text(source.id), _text(source.name), _text(source.revision))


def _named(kind: str, file: DataFile) -> Document:
    return {f"{kind}Id": file.id, f"{kind}Name": file.name, f"{kind}Revision": file.revision}


def _text(value: object) -> str:
    return OVERRIDE.sub("", text_of(value))


def _float(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)
