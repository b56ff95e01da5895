"""The documents of a game, indexed by id, and the elements in them."""

import threading
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from rules.battlescribe.logic import Association, Modifier, Query, modifiers_of
from rules.battlescribe.values import Raw, elements, flag, items, number, text

#: The kind of element in each wrapper whose contents are indexed.
KINDS = {
    "selectionEntries": "entry",
    "sharedSelectionEntries": "entry",
    "selectionEntryGroups": "group",
    "sharedSelectionEntryGroups": "group",
    "entryLinks": "entryLink",
    "forceEntries": "force",
    "sharedForceEntries": "force",
    "forceEntryLinks": "forceLink",
    "categoryEntries": "category",
    "categoryLinks": "categoryLink",
    "profiles": "profile",
    "sharedProfiles": "profile",
    "rules": "rule",
    "sharedRules": "rule",
    "infoGroups": "infoGroup",
    "sharedInfoGroups": "infoGroup",
    "infoLinks": "infoLink",
}
#: What each kind of link may stand for.
TARGETS = {
    "entryLink": ("entry", "group", "entryLink"),
    "categoryLink": ("category",),
    "forceLink": ("force",),
    "infoLink": ("profile", "rule", "infoGroup", "infoLink"),
}
MEMBERS = ("selectionEntries", "entryLinks", "selectionEntryGroups")
FORCES = ("forceEntries", "forceEntryLinks")
INFO = ("profiles", "rules", "infoGroups", "infoLinks")
#: The wrappers that the whole game needs from every document, whichever a list uses.
HEAD = ("catalogueLinks", "costTypes", "publications", "profileTypes", *FORCES)


class Element:
    """An entry, group, link, force entry, category or piece of information, compiled on demand."""

    def __init__(self, kind: str, raw: Raw, source: "Source", position: int) -> None:
        self.kind = kind
        self.raw = raw
        self.source = source
        self._position = position
        self.id = text(raw.get("id"))
        self.name = text(raw.get("name")).strip()

    @property
    def address(self) -> tuple[int, int]:
        """Where it is in the game. Unlike its id, this is unique, and it can be stored."""
        return self.source.number, self._position

    def children(self, *wrappers: str) -> list["Element"]:
        return [self.source.elements[id(raw)] for raw in items(self.raw, *wrappers)]

    @property
    def members(self) -> list["Element"]:
        return self.children(*MEMBERS)

    @cached_property
    def target(self) -> "Element | None":
        return self.source.find(text(self.raw.get("targetId")), TARGETS.get(self.kind, ()))

    @cached_property
    def chain(self) -> tuple["Element", ...]:
        """This element, then whatever it links to. Empty if that leads nowhere."""
        chain = [self]
        while chain[-1].kind in TARGETS:
            target = chain[-1].target
            if target is None or target in chain:
                return ()
            chain.append(target)
        return tuple(chain)

    @cached_property
    def modifiers(self) -> list[Modifier]:
        return modifiers_of(self.raw)

    @cached_property
    def associations(self) -> list[Association]:
        return [Association(raw) for raw in items(self.raw, "associations")]

    @cached_property
    def constraints(self) -> list[Query]:
        return [Query(raw) for raw in items(self.raw, "constraints")]

    @cached_property
    def costs(self) -> dict[str, Decimal]:
        return {
            text(cost.get("typeId", cost.get("costTypeId"))): number(cost.get("value"))
            for cost in items(self.raw, "costs")
        }


@dataclass(frozen=True)
class Stored:
    """How to get a document that has not been read yet."""

    read: Callable[[], Raw]
    #: The `mark` of each id in it, sorted.
    marks: Sequence[int]


def mark(element_id: str) -> int:
    """Stands for an id in little space. Two ids with one mark cost only a needless read."""
    return zlib.crc32(element_id.encode(errors="replace"))


class _Index:
    def __init__(self, raw: Raw, contents: list[tuple[str, Raw]], source: "Source") -> None:
        self.top = Element("source", raw, source, -1)
        self.elements: dict[int, Element] = {}
        self.by_id: dict[str, list[Element]] = {}
        for wrapper, found in contents:
            if kind := KINDS.get(wrapper):
                element = Element(kind, found, source, len(self.elements))
                self.elements[id(found)] = element
                self.by_id.setdefault(element.id, []).append(element)


class Source:
    """A game system or a catalogue. A stored one is read when an element of it is first needed."""

    def __init__(self, head: Raw, number_in_game: int = 0, stored: Stored | None = None) -> None:
        #: The whole document, or of a stored one its attributes and the wrappers in `HEAD`.
        self.head = head
        self.number = number_in_game
        self.id = text(head.get("id"))
        self.name = text(head.get("name")).strip()
        self.revision = int(number(head.get("revision")))
        self.library = flag(head.get("library"))
        #: Kept by `definitions.definition_of`.
        self.definitions: dict[Element, Any] = {}
        self._stored = stored
        self._index: _Index | None = None
        self._reading = threading.Lock()
        #: This source, then those whose shared items it may link to.
        self.visible: list[Source] = [self]
        #: This source, then those whose root entries it also offers.
        self.imported: list[Source] = [self]
        self._everywhere: list[Source] = [self]

    @property
    def is_read(self) -> bool:
        return self._index is not None

    def index(self, contents: list[tuple[str, Raw]]) -> None:
        """For a whole document whose `elements` are at hand, before it is shared."""
        self._index = _Index(self.head, contents, self)

    def _read(self) -> _Index:
        # Elements are compared by identity, so two threads must not each make their own.
        with self._reading:
            if self._index is None:
                raw = self._stored.read() if self._stored else self.head
                self._index = _Index(raw, elements(raw), self)
            return self._index

    @property
    def top(self) -> Element:
        return (self._index or self._read()).top

    @property
    def raw(self) -> Raw:
        return self.top.raw

    @property
    def elements(self) -> dict[int, Element]:
        """By the identity of the raw element."""
        return (self._index or self._read()).elements

    @property
    def by_id(self) -> dict[str, list[Element]]:
        return (self._index or self._read()).by_id

    def _with_id(self, element_id: str) -> Sequence[Element]:
        if self._index is None and self._stored:
            marks, wanted = self._stored.marks, mark(element_id)
            at = bisect_left(marks, wanted)
            if at == len(marks) or marks[at] != wanted:
                return ()
        return self.by_id.get(element_id, ())

    def connect(self, game: "Source", catalogues: dict[str, "Source"]) -> None:
        self.visible = _unique([*self._linked(catalogues, roots=False), game])
        self.imported = _unique([*self._linked(catalogues, roots=True), game])
        self._everywhere = _unique([*self.visible, *catalogues.values()])

    def _linked(self, catalogues: dict[str, "Source"], roots: bool) -> list["Source"]:
        found = [self]
        for source in found:
            for link in items(source.head, "catalogueLinks"):
                target = catalogues.get(text(link.get("targetId")))
                wanted = not roots or flag(link.get("importRootEntries"))
                if target and wanted and target not in found:
                    found.append(target)
        return found

    def find(self, element_id: str, kinds: tuple[str, ...] | None = None) -> Element | None:
        """The element with the id. Catalogues reuse ids, so this source and its links go first."""
        for source in self._everywhere if element_id else ():
            for element in source._with_id(element_id):
                if kinds is None or element.kind in kinds:
                    return element
        return None


def _unique(sources: Iterable[Source]) -> list[Source]:
    return list(dict.fromkeys(sources))
