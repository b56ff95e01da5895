"""A saved roster as a list, with its costs worked out again and compared."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from rules.battlescribe import reissued
from rules.battlescribe.saved import Item, SavedRoster
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine.comparison import Comparison, Difference
from rules.engine.limits import Limits, TooLarge
from rules.engine.listfile import SELECTION_ID
from rules.engine.roster import Roster, Selection, Value, check_limits, new_id, walk
from rules.engine.verdict import Number

ZERO, NO_LIMIT = Decimal(0), Decimal(-1)
NOISE = Decimal("0.01")


def convert(saved: SavedRoster, system: System, limits: Limits) -> tuple[Roster, Comparison]:
    maker = _Maker()
    forces = tuple(maker.made(part) for force in saved.forces for part in _parts(force, limits))
    settings = _settings(saved, system)
    roster = Roster(saved.game_key, saved.name, saved.notes, None, settings, forces)
    check_limits(roster, limits)
    cost_limits = limits_of(settings, system)
    tree, matches = reissued.matched(Tree(system, forces, cost_limits), maker.items, cost_limits)
    forces = tree.selections
    implied = _implied(saved, tree, maker.items)

    def named(selection: Selection) -> Selection:
        name = selection.name
        if selection.id not in tree.nodes and (was := maker.items[selection.id].name):
            name = f"{name} ({was})" if name else was
        children = tuple(map(named, selection.selections))
        return replace(selection, name=name[: limits.name], selections=children)

    comparison = Comparison(
        _totals(saved, system, tree),
        _differences(saved, system, tree, maker.items, implied),
        (*_remarks(saved, system, implied), *matches),
    )
    return replace(roster, selections=tuple(map(named, forces))), comparison


def as_saved(saved: SavedRoster, limits: Limits) -> tuple[tuple[Selection, ...], dict[str, Item]]:
    """Its forces, matched to no data, and the item that each selection came from, by id."""
    maker = _Maker()
    forces = tuple(maker.made(part) for force in saved.forces for part in _parts(force, limits))
    return forces, maker.items


def setting_of(cost_type: str, system: System) -> str:
    return "points" if cost_type == system.points_type else f"limit:{cost_type}"


def limits_of(settings: Mapping[str, Value], system: System) -> dict[str, Decimal]:
    """The limits that the list sets, by cost type. A negative one lifts the system's default."""
    given = {kind: settings.get(setting_of(kind, system)) for kind in system.cost_types}
    return {kind: Decimal(str(n)) for kind, n in given.items() if type(n) in (int, float)}


@dataclass(frozen=True)
class _Part:
    """`count` copies of an item that are all alike."""

    item: Item
    count: int
    children: tuple["_Part", ...]
    size: int


def _parts(item: Item, limits: Limits) -> list[_Part]:
    """The item with its children per copy. Where they do not divide, it becomes several parts.

    What is left over is dealt out in turn, so that three models with two rifles and a flamer
    become two with a rifle and one with a flamer.
    """
    children = [part for child in item.children for part in _parts(child, limits)]
    dealt, starts = 0, []
    for child in children:
        starts.append(dealt)
        dealt = (dealt + child.count) % item.number
    found, size = [], 0
    for first, end in pairwise(sorted({0, *starts, dealt, item.number})):
        own = []
        for child, start in zip(children, starts, strict=True):
            each, over = divmod(child.count, item.number)
            if count := each + ((first - start) % item.number < over):
                own.append(replace(child, count=count))
        found.append(_Part(item, end - first, tuple(own), 1 + sum(part.size for part in own)))
        size += found[-1].size
        if size > limits.selections:
            raise TooLarge(f"A list can hold at most {limits.selections:,} lines.")
    return found


class _Maker:
    """Makes selections with ids of their own, and remembers which item each came from."""

    def __init__(self) -> None:
        self.items: dict[str, Item] = {}

    def made(self, part: _Part) -> Selection:
        item = part.item
        free = item.id not in self.items and SELECTION_ID.fullmatch(item.id)
        own = item.id if free else new_id()
        self.items[own] = item
        children = tuple(map(self.made, part.children))
        return Selection(item.entry, own, part.count, item.custom_name, item.notes, {}, children)


def _settings(saved: SavedRoster, system: System) -> dict[str, Value]:
    """The limits that differ from the system's defaults. A roster that names none has none."""
    found: dict[str, Value] = {}
    for kind, cost_type in system.cost_types.items():
        limit, default = saved.limits.get(kind, NO_LIMIT), cost_type.default_limit
        limit = NO_LIMIT if limit < 0 else limit
        if limit != (NO_LIMIT if default is None else default):
            found[setting_of(kind, system)] = _plain(limit)
    return found


def _totals(saved: SavedRoster, system: System, tree: Tree) -> tuple[Difference, ...]:
    if not saved.totals:
        return ()
    kinds = dict.fromkeys([*saved.totals, *(kind for kind, n in tree.totals.items() if n)])
    return tuple(
        Difference(
            "The total",
            _cost_name(kind, saved, system),
            # New Recruit leaves some cost types out of the totals, though it itemises them.
            _plain(saved.totals[kind] if kind in saved.totals else _added(saved, kind)),
            _plain(tree.totals.get(kind, ZERO)),
        )
        for kind in kinds
    )


def _implied(saved: SavedRoster, tree: Tree, items: Mapping[str, Item]) -> set[str]:
    """The cost types whose saved totals include what the forces themselves cost, unitemised.

    The format's schema gives a force no costs, though New Recruit writes them.
    """
    forces = [node for key, node in tree.nodes.items() if node.is_force and not items[key].costs]
    return {
        kind
        for kind, stated in saved.totals.items()
        if abs(sum((f.cost(kind) for f in forces), _added(saved, kind)) - stated) < NOISE
    }


def _added(saved: SavedRoster, kind: str) -> Decimal:
    return sum((item.costs.get(kind, ZERO) for f in saved.forces for item in f.walk()), ZERO)


def _differences(
    saved: SavedRoster,
    system: System,
    tree: Tree,
    items: Mapping[str, Item],
    implied: Container[str],
) -> tuple[Difference, ...]:
    was: dict[tuple[str, str, str], Decimal] = defaultdict(Decimal)
    now: dict[tuple[str, str, str], Decimal] = defaultdict(Decimal)
    ids: dict[tuple[str, str], list[str]] = defaultdict(list)
    for item in (item for force in saved.forces for item in force.walk()):
        for kind, cost in item.costs.items():
            was[item.name, item.entry, kind] += cost
    for selection in walk(tree.selections):
        item, node = items[selection.id], tree.nodes.get(selection.id)
        ids[item.name, item.entry].append(selection.id)
        for kind, cost in node.costs.items() if node else ():
            if not (kind in implied and item.entry.startswith("force:") and not item.costs):
                now[item.name, item.entry, kind] += cost
    found = []
    for key in dict.fromkeys([*was, *now]) if was else ():
        name, entry, kind = key
        if (before := _plain(was[key])) != (after := _plain(now[key])):
            unit, own = _cost_name(kind, saved, system), tuple(ids[name, entry])
            found.append(Difference(name or entry, unit, before, after, entry, own))
    return tuple(found)


def _remarks(saved: SavedRoster, system: System, implied: Container[str]) -> Iterable[str]:
    here = {key: str(catalogue.revision) for key, catalogue in system.catalogues.items()}
    here[system.id] = str(system.revision)
    for source in (saved.system, *saved.catalogues):
        if source.id not in here:
            yield f"The roster needs the catalogue {source}, which is not in this rule set."
        elif source.revision and source.revision != here[source.id]:
            yield f"The roster was saved with {source}; this is revision {here[source.id]}."
    for kind, stated in saved.totals.items():
        added = _added(saved, kind)
        if kind not in implied and abs(added - stated) >= NOISE:
            yield (
                f"The roster states {_plain(stated):,} {_cost_name(kind, saved, system)}, "
                f"but its own units add up to {_plain(added):,}."
            )


def _cost_name(kind: str, saved: SavedRoster, system: System) -> str:
    known = system.cost_types.get(kind)
    return known.name.strip() if known else saved.cost_names.get(kind, kind)


def _plain(number: Decimal) -> Number:
    rounded = round(float(number), 4)
    return int(rounded) if rounded.is_integer() else rounded
