"""A roster file as it was saved: .ros, .rosz or New Recruit's JSON. It needs no game data."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation

from rules import archives
from rules.battlescribe.datafiles import start_of
from rules.battlescribe.parser import Document, parse, parts, text_of
from rules.engine.limits import Limits, Refused, TooLarge, size_text
from rules.engine.text import listed

OPENING = re.compile(rb'<\?xml|<!DOCTYPE roster|<(\w+:)?roster[\s>]|\{\s*"roster"\s*:')
#: Turns the limit on bytes into a limit on values. Real rosters have about this many per value.
PART_BYTES = 25
LARGEST = 10**12


@dataclass(frozen=True)
class Source:
    """A game system or catalogue, as a roster names it."""

    id: str
    name: str
    revision: str

    def __str__(self) -> str:
        revision = f" (revision {self.revision})" if self.revision else ""
        return f"“{self.name or self.id}”{revision}"


@dataclass(frozen=True)
class Item:
    """A force or a selection. Its number and costs cover all copies of its parents together."""

    id: str
    entry: str
    name: str
    custom_name: str
    notes: str
    number: int
    costs: Mapping[str, Decimal]
    children: tuple["Item", ...]
    #: The group that it was chosen from. Only New Recruit saves the name.
    group_id: str = ""
    group_name: str = ""
    #: Its element in the file, which also holds its profiles, rules and categories.
    raw: Document = field(default_factory=dict, compare=False, repr=False)

    def walk(self) -> Iterator["Item"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class SavedRoster:
    id: str
    name: str
    notes: str
    system: Source
    catalogues: tuple[Source, ...]
    totals: Mapping[str, Decimal]
    limits: Mapping[str, Decimal]
    cost_names: Mapping[str, str]
    forces: tuple[Item, ...]

    @property
    def game_key(self) -> str:
        return game_key(self.system.id)

    @property
    def needs(self) -> str:
        noun = "catalogue" if len(self.catalogues) == 1 else "catalogues"
        catalogues = f" with the {noun} {listed(self.catalogues)}" if self.catalogues else ""
        return f"the game system {self.system}{catalogues}"

    def fit(self, revisions: Mapping[str, str], digest: str) -> tuple[int, ...] | None:
        """Best is the data with most of the roster's catalogues.

        Between equals, it is the data that the roster was exported from, and then the data at the
        roster's own revisions.
        """
        if self.catalogues and not any(one.id in revisions for one in self.catalogues):
            return None
        sources = (self.system, *self.catalogues)
        return (
            sum(source.id in revisions for source in sources),
            self.id.startswith(mark(digest)),
            all(revisions.get(source.id) == source.revision for source in sources),
        )


def mark(digest: str) -> str:
    """The start of an exported roster's id. On import, it picks out the data with this digest."""
    return digest[:16]


def game_key(system_id: str) -> str:
    """The key of the game, the same on every server."""
    plain = re.fullmatch(r"[a-z0-9][a-z0-9-]{0,49}", system_id)
    return "bs-" + (system_id if plain else hashlib.sha256(system_id.encode()).hexdigest()[:20])


def is_roster(data: bytes) -> bool:
    """Whether the file is meant as a roster, however broken."""
    return archives.is_zip(data) or bool(OPENING.match(start_of(data)))


def read(data: bytes, limits: Limits) -> SavedRoster:
    if len(data) > limits.roster_bytes:
        raise TooLarge(f"A roster can be at most {size_text(limits.roster_bytes)}.")
    if archives.is_zip(data):
        inside = archives.unzipped(data, replace(limits, upload_bytes=limits.roster_bytes))
        rosters = [part for name, part in inside.items() if name.lower().endswith(".ros")]
        if len(rosters or inside) != 1:
            raise Refused("A zip must hold exactly one roster (.ros).")
        (data,) = rosters or inside.values()
    if parts(data) > (most := limits.roster_bytes // PART_BYTES):
        raise TooLarge(f"The roster has more than the limit of {most:,} values.")
    document = parse(data)
    if "gameSystem" in document or "catalogue" in document:
        raise Refused("This is a game's data, not a roster. A host or a club's organiser adds it.")
    if not isinstance(roster := document.get("roster"), dict):
        raise Refused("This is not a BattleScribe roster.")
    system = _source(roster, "gameSystem")
    if not system.id:
        raise Refused("The roster does not name its game system.")
    reader = _Reader(limits)
    forces = reader.items(roster, "forces", 1)
    return SavedRoster(
        id=text_of(roster.get("id")),
        name=text_of(roster.get("name")),
        notes=text_of(roster.get("customNotes")),
        system=system,
        catalogues=tuple(reader.catalogues.values()),
        totals=reader.costs(roster, "costs"),
        limits=reader.costs(roster, "costLimits"),
        cost_names=reader.cost_names,
        forces=forces,
    )


class _Reader:
    def __init__(self, limits: Limits) -> None:
        self.limits, self.count = limits, 0
        self.catalogues: dict[str, Source] = {}
        self.cost_names: dict[str, str] = {}

    def items(self, parent: Document, key: str, depth: int) -> tuple[Item, ...]:
        found = (self.item(node, key == "forces", depth) for node in parent.get(key, ()))
        return tuple(item for item in found if item.number)

    def item(self, node: Document, is_force: bool, depth: int) -> Item:
        self.count += 1
        if self.count > self.limits.selections:
            raise TooLarge(f"A list can hold at most {self.limits.selections:,} lines.")
        if depth > self.limits.depth:
            raise TooLarge(f"Units can be inside one another at most {self.limits.depth} deep.")
        name, entry = _label(node.get("name")), text_of(node.get("entryId"))
        number = Decimal(1) if is_force else _number(node.get("number", 1), f"“{name}”")
        if number < 0 or number != int(number):
            raise Refused(f"The number of “{name}” must be a whole number, not {number}.")
        children = self.items(node, "selections", depth + 1)
        if is_force:
            catalogue = _source(node, "catalogue")
            self.catalogues.setdefault(catalogue.id, catalogue)
            entry = f"force:{entry}:{catalogue.id}"
            children += self.items(node, "forces", depth + 1)
        return Item(
            id=text_of(node.get("id")),
            entry=entry or "unknown",
            name=name,
            custom_name=text_of(node.get("customName")),
            notes=text_of(node.get("customNotes")),
            number=int(number),
            costs=self.costs(node, "costs"),
            children=children,
            raw=node,
            group_id=text_of(node.get("entryGroupId")),
            group_name=text_of(node.get("group")),
        )

    def costs(self, node: Document, key: str) -> dict[str, Decimal]:
        found = {}
        for cost in node.get(key, ()):
            kind, name = text_of(cost.get("typeId")), _label(cost.get("name"))
            self.cost_names.setdefault(kind, name)
            found[kind] = _number(cost.get("value", 0), f"A cost in “{_label(node.get('name'))}”")
        if len(self.cost_names) > self.limits.name:
            raise TooLarge(f"A roster can have at most {self.limits.name} types of cost.")
        return found


def _source(node: Document, kind: str) -> Source:
    given = node.get(f"{kind}Name") or node.get(f"{kind}Id")
    return Source(
        text_of(node.get(f"{kind}Id")), _label(given), _label(node.get(f"{kind}Revision"))
    )


def _label(value: object) -> str:
    return " ".join(text_of(value).split())[:200]


def _number(value: object, place: str) -> Decimal:
    try:
        number = Decimal(text_of(value)[:50])
        if number.copy_abs() < LARGEST:
            # Both apps add up floats, so the last digits are noise.
            return round(number, 4)
    except InvalidOperation:
        pass
    raise Refused(f"{place} has “{_label(value)[:20]}” where a number belongs.")
