"""An entry as it is offered at one place: its links followed, and its contents expanded lazily."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property

from rules.battlescribe.logic import Modifier, Query
from rules.battlescribe.sources import FORCES, MEMBERS, Element
from rules.battlescribe.values import flag, text
from rules.engine.catalogue import Severity

MESSAGES: dict[str, Severity] = {"error": "error", "warning": "warning", "info": "note"}


class Option:
    """An entry, a group, a force entry or a category."""

    def __init__(
        self, chain: tuple[Element, ...], prefix: str = "", groups: tuple["Option", ...] = ()
    ) -> None:
        self.target = chain[-1]
        #: The target, then the links to it, so that a link's values override the target's.
        self.parts = chain[::-1]
        self.kind = self.target.kind
        self.id = self.target.id
        self.ids = frozenset(part.id for part in chain)
        self.name = self.target.name or chain[0].name
        self.prefix = prefix + "".join(f"{link.id}::" for link in chain[:-1])
        self.key = self.prefix + self.id
        #: The groups around it, outermost first.
        self.groups = groups
        self.type = text(self.target.raw.get("type")) or "upgrade" if self.kind == "entry" else ""
        self.hidden = any(flag(part.raw.get("hidden")) for part in chain)
        self.collective = any(flag(part.raw.get("collective")) for part in chain)

    def attribute(self, name: str) -> str:
        return next((v for part in self.parts[::-1] if (v := text(part.raw.get(name)))), "")

    def linked_as(self, target_id: str) -> bool:
        """Whether it is this shared entry, reached through a link."""
        return self.id == target_id and len(self.parts) > 1

    @cached_property
    def costs(self) -> dict[str, Decimal]:
        return {key: value for part in self.parts for key, value in part.costs.items()}

    @cached_property
    def constraints(self) -> list[Query]:
        return [constraint for part in self.parts for constraint in part.constraints]

    @cached_property
    def minimums(self) -> list[Query]:
        """The rules that can be broken by choosing nothing."""
        return [
            c
            for c in self.constraints
            if c.type in ("min", "exactly") and (c.value > 0 or c.id in self.modifiers)
        ]

    @cached_property
    def dormant(self) -> list[Query]:
        """The minimums of 0, which matter only if another entry's modifier raises them."""
        least = (c for c in self.constraints if c.type in ("min", "exactly"))
        return [c for c in least if c not in self.minimums]

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        """The modifiers that change the option itself, by field."""
        found: dict[str, list[Modifier]] = {}
        for part in self.parts:
            for modifier in part.modifiers:
                if not modifier.reach:
                    found.setdefault(modifier.field, []).append(modifier)
        return found

    @cached_property
    def broadcasts(self) -> list[Modifier]:
        """The modifiers that change other nodes, through New Recruit's `scope` and `affects`."""
        return [modifier for part in self.parts for modifier in part.modifiers if modifier.reach]

    @cached_property
    def category_links(self) -> list["Option"]:
        """Its links to categories, and the categories that version 2.00 defines inside a force."""
        links = (e for p in self.parts for e in p.children("categoryLinks", "categoryEntries"))
        return [Option(link.chain) for link in links if link.chain]

    @cached_property
    def categories(self) -> tuple[dict[str, str], str]:
        """The names of an entry's categories by id, and the primary one, before modifiers."""
        names: dict[str, str] = {}
        primary = ""
        if self.kind != "entry":
            return names, primary
        for part in (part for option in (*self.groups, self) for part in option.parts):
            old = part.source.find(text(part.raw.get("categoryEntryId")), ("category",))
            if old:
                names[old.id], primary = old.name, old.id
            links = [(text(k.raw.get("targetId")), k) for k in part.children("categoryLinks")]
            for category, link in links:
                names[category] = link.target.name if link.target else link.name
            primary = next((c for c, link in links if flag(link.raw.get("primary"))), primary)
        return names, primary

    @cached_property
    def tags(self) -> frozenset[str]:
        """The values of a query's `childId` that match this option, apart from its categories.

        “=” and a link path is for a constraint that is not `shared`, which counts the option only
        where it was reached through those links.
        """
        tags = {"any", self.type, text(self.target.raw.get("subType"))}
        for option in (*self.groups, self):
            tags |= {*option.ids, "=" + option.key}
        return frozenset(tags - {""})

    @cached_property
    def contents(self) -> "Contents":
        return Contents((e for p in self.parts for e in p.children(*MEMBERS)), self.prefix)

    @cached_property
    def forces(self) -> list["Option"]:
        inner = (element for part in self.parts for element in part.children(*FORCES))
        return [Option(element.chain, self.prefix) for element in inner if element.chain]

    @cached_property
    def stacks(self) -> bool:
        """Whether copies share one selection: nothing under it can differ from copy to copy."""
        seen = {self.parts}
        pending = [self]
        while pending:
            for child in pending.pop().contents.entries.values():
                if child.hidden or child.parts in seen:
                    continue
                if not child.collective:
                    return False
                seen.add(child.parts)
                pending.append(child)
        return True


class Contents:
    """What can be chosen directly under an entry or in a force, with groups flattened."""

    def __init__(self, members: Iterable[Element], prefix: str = "") -> None:
        #: A group comes after its members.
        self.options = list({o.key: o for o in _expand(members, prefix, ())}.values())
        self.entries = {option.key: option for option in self.options if option.kind == "entry"}

    @cached_property
    def watched(self) -> list[Option]:
        """The options that have to be checked even if nothing is chosen from them."""
        return [
            option
            for option in self.options
            if option.minimums or (option.kind == "group" and MESSAGES.keys() & option.modifiers)
        ]

    @cached_property
    def dormant(self) -> list[Option]:
        return [option for option in self.options if option.dormant]

    @cached_property
    def preset(self) -> list[Option]:
        """The options that may be chosen from the start."""
        return [
            option
            for option in self.options
            if option.minimums
            or option.attribute("defaultAmount")
            or "defaultAmount" in option.modifiers
        ]

    def find(self, key: str) -> Option | None:
        """The entry with this link path, or else the same entry reached by the most similar path.

        Newer data often moves an entry behind other links, and saved lists should still find it.
        """
        if key in self.entries:
            return self.entries[key]
        steps = key.split("::")
        alike = [option for option in self.entries.values() if steps[-1] in option.ids]
        return max(alike, key=lambda o: len({*o.key.split("::")} & {*steps}), default=None)


def _expand(
    members: Iterable[Element], prefix: str, groups: tuple[Option, ...]
) -> Iterator[Option]:
    for member in members:
        if member.chain:
            option = Option(member.chain, prefix, groups)
            if option.kind == "group":
                inner = (e for part in option.parts for e in part.children(*MEMBERS))
                yield from _expand(inner, option.prefix, (*groups, option))
            yield option
