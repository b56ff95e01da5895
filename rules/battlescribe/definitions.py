"""What an entry, group, force entry or category is, wherever it is offered."""

from enum import IntEnum, auto
from functools import cached_property

from rules.battlescribe.logic import LATE, Modifier
from rules.battlescribe.sources import Element
from rules.battlescribe.values import flag, text
from rules.engine.catalogue import Severity

MESSAGES: dict[str, Severity] = {"error": "error", "warning": "warning", "info": "note"}


class Trait(IntEnum):
    #: It may be chosen from the start.
    PRESET = auto()
    #: It has to be checked even if nothing is chosen from it.
    WATCHED = auto()
    #: It has a minimum of 0.
    DORMANT = auto()


def last_step(key: str) -> str:
    return key.rpartition(":")[2]


class Definition:
    """An element with its links followed. A shared group may be offered in thousands of places."""

    def __init__(self, chain: tuple[Element, ...]) -> None:
        self.target = target = chain[-1]
        #: The target, then the links to it, so that a link's values override the target's.
        self.parts = parts = chain[::-1]
        self.ids = frozenset([part.id for part in chain])
        self.name = target.name or chain[0].name
        self.links = "".join([f"{link.id}::" for link in chain[:-1]])
        self.type = text(target.raw.get("type")) or "upgrade" if target.kind == "entry" else ""
        self.hidden = any(flag(part.raw.get("hidden")) for part in chain)
        self.collective = any(flag(part.raw.get("collective")) for part in chain)
        #: The modifiers that change the option itself, by field, in running order.
        self.modifiers: dict[str, list[Modifier]] = {}
        #: The modifiers that change other nodes, through New Recruit's `scope` and `affects`.
        self.broadcasts: list[Modifier] = []
        for modifier in (modifier for part in parts for modifier in part.modifiers):
            if modifier.reach:
                self.broadcasts.append(modifier)
            else:
                self.modifiers.setdefault(modifier.field, []).append(modifier)
        for modifiers in self.modifiers.values():
            modifiers.sort(key=lambda modifier: modifier.type in LATE)
        self.constraints = [constraint for part in parts for constraint in part.constraints]
        least = [c for c in self.constraints if c.type in ("min", "exactly")]
        if target.kind == "entry":
            # A minimum on its own contents applies only once it is chosen.
            least = [c for c in least if c.scope != "self" or c.field == "forces"]
        #: The rules that can be broken by choosing nothing.
        self.minimums = [c for c in least if c.value > 0 or c.id in self.modifiers]
        #: The minimums of 0, which matter only if another entry's modifier raises them.
        self.dormant = [c for c in least if c not in self.minimums]
        default = self.attribute("defaultAmount") or "defaultAmount" in self.modifiers
        #: Whether it has messages of the data's authors.
        self.speaks = not self.modifiers.keys().isdisjoint(MESSAGES)
        has = {
            Trait.PRESET: self.minimums or default,
            Trait.WATCHED: self.minimums or (self.speaks and target.kind == "group"),
            Trait.DORMANT: self.dormant,
        }
        self.traits = tuple([trait for trait in has if has[trait]])

    @cached_property
    def members(self) -> list[Element]:
        return [member for part in self.parts for member in part.members if member.chain]

    @cached_property
    def inner_traits(self) -> frozenset[Trait]:
        """Those of its members, through any depth of groups."""
        found: set[Trait] = set()
        for inner in map(definition_of, self.members):
            found.update(inner.traits, inner.inner_traits if inner.target.kind == "group" else ())
        return frozenset(found)

    @cached_property
    def inner_endings(self) -> frozenset[str]:
        """The last steps of its members' keys, through any depth of groups."""
        found: set[str] = set()
        for inner in map(definition_of, self.members):
            found.add(last_step(inner.target.id))
            found.update(inner.inner_endings if inner.target.kind == "group" else ())
        return frozenset(found)

    @cached_property
    def category_links(self) -> list[Element]:
        """Its links to categories, and the categories that version 2.00 defines inside a force."""
        links = (e for p in self.parts for e in p.children("categoryLinks", "categoryEntries"))
        return [link for link in links if link.chain]

    @cached_property
    def addresses(self) -> tuple[tuple[int, int], ...]:
        """Those of its parts and, for an entry, of its categories."""
        links = self.category_links if self.target.kind == "entry" else ()
        categories = (part for link in links for part in reversed(link.chain))
        return tuple(part.address for part in (*self.parts, *categories))

    def attribute(self, name: str) -> str:
        for part in reversed(self.parts):
            if name in part.raw and (value := text(part.raw[name])):
                return value
        return ""


def definition_of(element: Element) -> Definition:
    """Only for an element whose `chain` leads somewhere."""
    kept: dict[Element, Definition] = element.source.definitions
    return kept.get(element) or kept.setdefault(element, Definition(element.chain))
