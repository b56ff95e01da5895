"""A game: its system and catalogues, indexed once and shared by every evaluation."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from rules.battlescribe import survey
from rules.battlescribe.cycles import refuse_cycles
from rules.battlescribe.logic import modifiers_of
from rules.battlescribe.options import Contents, Option
from rules.battlescribe.plain_words import plain
from rules.battlescribe.sources import FORCES, MEMBERS, Source
from rules.battlescribe.values import MAX_DEPTH, Raw, elements, flag, items, number, text
from rules.engine.dataformat import Progress
from rules.engine.limits import Refused

POINTS = ("pts", "points", "pt", "point")


@dataclass(frozen=True)
class CostType:
    id: str
    name: str
    default_limit: Decimal | None
    hidden: bool
    #: Whether modifiers do more than hide it. They are not evaluated.
    modified: bool = False


class Categories(NamedTuple):
    options: list[Option]
    #: By id, the places in `options` of those that have limits.
    limited: dict[str, list[int]]


class Catalogue:
    """What a force of one faction can draw on."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.id = source.id
        self.name = source.name
        self.revision = source.revision
        self.library = source.library
        #: The latest prices of its entries as offers, which `quotes.py` keeps.
        self.quotes: dict[Option | None, tuple[Any, ...]] = {}
        self._categories: dict[Option, Categories] = {}

    @cached_property
    def contents(self) -> Contents:
        game = self.source.imported[-1]
        return Contents(
            element
            for source in self.source.imported
            for element in source.top.children(*MEMBERS)
            if source in (self.source, game) or flag(element.raw.get("import"), default=True)
        )

    @cached_property
    def forces(self) -> list[Option]:
        holders = (source for source in self.source.imported if items(source.head, *FORCES))
        entries = (e for source in holders for e in source.top.children(*FORCES))
        return [Option(entry.chain) for entry in entries if entry.chain]

    @cached_property
    def placed_categories(self) -> set[str]:
        """The ids of the categories that some kind of force has a place for."""
        forces = list(self.forces)
        seen = {force.parts for force in forces}
        for force in forces:
            forces += [inner for inner in force.forces if inner.parts not in seen]
            seen.update(inner.parts for inner in force.forces)
        return {link.id for force in forces for link in force.category_links}

    @cached_property
    def limited_categories(self) -> list[Option]:
        sources = self.source.visible[::-1]
        found = {e.id: e for source in sources for e in source.top.children("categoryEntries")}
        return [Option((category,)) for category in found.values() if category.constraints]

    def categories_of(self, force: Option) -> Categories:
        """The categories of a kind of force, then the others that have limits of their own."""
        if force not in self._categories:
            linked = {link.id for link in force.category_links}
            others = [one for one in self.limited_categories if one.id not in linked]
            found = Categories([*force.category_links, *others], {})
            for place, option in enumerate(found.options):
                if option.constraints:
                    found.limited.setdefault(option.id, []).append(place)
            self._categories[force] = found
        return self._categories[force]


@dataclass(frozen=True)
class Findings:
    """What can be told only by reading the whole of a game."""

    warnings: tuple[str, ...]
    unsupported: tuple[str, ...]
    #: What is not evaluated and may bear on a verdict, by the address of the element that has it.
    gaps: dict[tuple[int, int], list[str]]


class System:
    """A game system with its catalogues. Safe to share: only its caches change once it is built."""

    def __init__(
        self, documents: Iterable[Mapping[str, Any]], progress: Progress | None = None
    ) -> None:
        documents = list(documents)
        #: Gives by name what was worked out when the game was stored. None if it was not stored.
        self.stored: Callable[[str], Any] = lambda name: None
        game = Source(_game_system(documents))
        found = [Source(raw, n) for n, raw in enumerate(_tops(documents, "catalogue"), 1)]
        newest = {source.id: source for source in sorted(found, key=lambda s: s.revision)}
        self._join([game, *{source.id: newest[source.id] for source in found}.values()])
        self._note(_check(self.sources, progress or (lambda text, share: None)))
        self.warnings += tuple(
            f"{source.name} is given twice. Revision {newest[source.id].revision} is used."
            for source in found
            if newest[source.id] is not source
        )

    @classmethod
    def already_checked(
        cls, sources: list[Source], findings: Findings, stored: Callable[[str], Any]
    ) -> "System":
        """The game whose `sources` these were, without reading any of them."""
        system = cls.__new__(cls)
        system._join(sources)
        system._note(findings)
        system.stored = stored
        return system

    def _note(self, findings: Findings) -> None:
        self.warnings: tuple[str, ...] = findings.warnings
        self.unsupported, self.gaps = findings.unsupported, findings.gaps

    @property
    def passed_over(self) -> list[str]:
        return plain(self.unsupported)

    def _join(self, sources: list[Source]) -> None:
        #: The game system, then the catalogues.
        self.sources = sources
        game = self.source = sources[0]
        self.id, self.name, self.revision = game.id, game.name, game.revision
        linkable = {source.id: source for source in sources[1:]}
        for source in sources:
            source.connect(game, linkable)
        #: A game system that has no catalogue serves as its own.
        self.catalogues = {s.id: Catalogue(s) for s in sources[1:] or sources}
        self.cost_types: dict[str, CostType] = {}
        for raw in (raw for source in sources for raw in items(source.head, "costTypes")):
            self.cost_types.setdefault(text(raw.get("id")), _cost_type(raw))
        self.points_type = _points_type(list(self.cost_types.values()))
        shown = (kind for kind in self.cost_types.values() if not kind.hidden)
        #: The cost types that a price shows, with points first.
        self.shown_costs = sorted(shown, key=lambda kind: kind.id != self.points_type)
        self.publications = _names(sources, "publications")
        self.profile_types = _names(sources, "profileTypes")


def _check(sources: list[Source], progress: Progress) -> Findings:
    def in_turn(doing: str, start: float, length: float) -> Iterator[Source]:
        for done, source in enumerate(sources):
            progress(f"{doing} {done + 1} of {len(sources)}", start + length * done / len(sources))
            yield source

    contents = [_indexed(source) for source in in_turn("Indexing", 0, 0.3)]
    refuse_cycles(in_turn("Checking the links of", 0.3, 0.3))
    progress("Looking for flaws", 0.6)
    warnings = survey.warnings(sources)
    progress("Looking for what is not evaluated", 0.65)
    unsupported, by_raw = survey.unsupported(sources, contents)
    gaps = {e.address: by_raw[k] for s in sources for k, e in s.elements.items() if k in by_raw}
    return Findings(warnings, unsupported, gaps)


def _tops(documents: list[Mapping[str, Any]], key: str) -> list[Raw]:
    return [document[key] for document in documents if isinstance(document.get(key), dict)]


def _game_system(documents: list[Mapping[str, Any]]) -> Raw:
    games = _tops(documents, "gameSystem")
    if not games:
        raise Refused("There is no game system among these files. Add the game's .gst file.")
    if len(games) > 1:
        names = ", ".join(f"“{text(game.get('name'))}”" for game in games[:5])
        raise Refused(f"These files hold {len(games)} game systems ({names}). Give just one.")
    return games[0]


def _indexed(source: Source) -> list[tuple[str, Raw]]:
    """All the source's elements, so that the survey need not look for them again."""
    try:
        found = elements(source.head)
    except RecursionError:
        message = f"The elements of {source.name} are nested more than {MAX_DEPTH} deep."
        raise Refused(message) from None
    source.index(found)
    return found


def _cost_type(raw: Raw) -> CostType:
    """Most published games write a default limit of 0 where they mean that there is none."""
    limit = number(raw.get("defaultCostLimit"))
    name = text(raw.get("name")).strip()
    modified = any(modifier.field != "hidden" for modifier in modifiers_of(raw))
    return CostType(
        text(raw.get("id")), name, None if limit <= 0 else limit, flag(raw.get("hidden")), modified
    )


def _points_type(types: list[CostType]) -> str:
    def rank(kind: CostType) -> tuple[bool, ...]:
        name = kind.name.lower()
        return name not in POINTS, kind.id != "points", kind.hidden, "point" not in name

    return min(types, key=rank).id if types else ""


def _names(sources: list[Source], wrapper: str) -> dict[str, str]:
    found = (raw for source in sources for raw in items(source.head, wrapper))
    return {text(raw.get("id")): text(raw.get("name")) for raw in found}
