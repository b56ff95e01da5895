"""The documents of a game, indexed by id, and the elements in them."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from rules.battlescribe.logic import Modifier, Query, modifiers_of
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


class Element:
    """An entry, group, link, force entry, category or piece of information, compiled on demand."""

    def __init__(self, kind: str, raw: Raw, source: "Source") -> None:
        self.kind = kind
        self.raw = raw
        self.source = source
        self.id = text(raw.get("id"))
        self.name = text(raw.get("name")).strip()

    def children(self, *wrappers: str) -> list["Element"]:
        return [self.source.elements[id(raw)] for raw in items(self.raw, *wrappers)]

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
    def constraints(self) -> list[Query]:
        return [Query(raw) for raw in items(self.raw, "constraints")]

    @cached_property
    def costs(self) -> dict[str, Decimal]:
        return {
            text(cost.get("typeId", cost.get("costTypeId"))): number(cost.get("value"))
            for cost in items(self.raw, "costs")
        }


class Source:
    """A game system or a catalogue."""

    def __init__(self, raw: Raw) -> None:
        self.raw = raw
        self.id = text(raw.get("id"))
        self.name = text(raw.get("name")).strip()
        self.revision = int(number(raw.get("revision")))
        self.library = flag(raw.get("library"))
        self.top = Element("source", raw, self)
        #: By the identity of the raw element.
        self.elements: dict[int, Element] = {}
        self.by_id: dict[str, list[Element]] = {}
        for wrapper, found in elements(raw):
            if kind := KINDS.get(wrapper):
                element = self.elements[id(found)] = Element(kind, found, self)
                self.by_id.setdefault(element.id, []).append(element)
        #: This source, then those whose shared items it may link to.
        self.visible: list[Source] = [self]
        #: This source, then those whose root entries it also offers.
        self.imported: list[Source] = [self]
        self._everywhere: list[Source] = [self]

    def connect(self, game: "Source", catalogues: dict[str, "Source"]) -> None:
        self.visible = _unique([*self._linked(catalogues, roots=False), game])
        self.imported = _unique([*self._linked(catalogues, roots=True), game])
        self._everywhere = _unique([*self.visible, *catalogues.values()])

    def _linked(self, catalogues: dict[str, "Source"], roots: bool) -> list["Source"]:
        found = [self]
        for source in found:
            for link in items(source.raw, "catalogueLinks"):
                target = catalogues.get(text(link.get("targetId")))
                wanted = not roots or flag(link.get("importRootEntries"))
                if target and wanted and target not in found:
                    found.append(target)
        return found

    def find(self, element_id: str, kinds: tuple[str, ...] | None = None) -> Element | None:
        """The element with the id. Catalogues reuse ids, so this source and its links go first."""
        for source in self._everywhere if element_id else ():
            for element in source.by_id.get(element_id, ()):
                if kinds is None or element.kind in kinds:
                    return element
        return None


def _unique(sources: Iterable[Source]) -> list[Source]:
    return list(dict.fromkeys(sources))
