"""An entry as it is offered at one place: its links followed, and its contents expanded lazily."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cached_property

from rules.battlescribe.definitions import Trait, definition_of, last_step
from rules.battlescribe.sources import FORCES, Element
from rules.battlescribe.values import flag, text

#: Past this many searches, it is quicker to flatten every group.
MOST_SEARCHES = 20


class Option:
    """An entry, a group, a force entry or a category."""

    _members: list["Option"]

    def __init__(
        self, chain: tuple[Element, ...], prefix: str = "", groups: tuple["Option", ...] = ()
    ) -> None:
        self.definition = shared = definition_of(chain[0])
        self.prefix = prefix + shared.links
        self.key = self.prefix + shared.target.id
        #: The groups around it, outermost first.
        self.groups = groups
        # Copied, because they are read too often for properties.
        self.target, self.parts, self.ids = shared.target, shared.parts, shared.ids
        self.kind, self.id = shared.target.kind, shared.target.id
        self.name, self.type = shared.name, shared.type
        self.hidden, self.collective = shared.hidden, shared.collective
        self.modifiers, self.broadcasts = shared.modifiers, shared.broadcasts
        self.constraints, self.minimums = shared.constraints, shared.minimums
        self.dormant, self.speaks = shared.dormant, shared.speaks

    def attribute(self, name: str) -> str:
        return self.definition.attribute(name)

    def linked_as(self, target_id: str) -> bool:
        """Whether it is this shared entry, reached through a link."""
        return self.id == target_id and len(self.parts) > 1

    @cached_property
    def costs(self) -> dict[str, Decimal]:
        return {key: value for part in self.parts for key, value in part.costs.items()}

    @cached_property
    def changed_fields(self) -> frozenset[str]:
        """The fields that its modifiers name, whichever nodes they change."""
        return frozenset(modifier.field for part in self.parts for modifier in part.modifiers)

    @cached_property
    def category_links(self) -> list["Option"]:
        return [Option(link.chain) for link in self.definition.category_links]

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

    @property
    def members(self) -> list["Option"]:
        """What stands directly in a group."""
        # Options are compared by identity, so two threads must end up with the same ones.
        if "_members" not in vars(self):
            inner, groups = self.definition.members, (*self.groups, self)
            vars(self).setdefault("_members", [Option(e.chain, self.prefix, groups) for e in inner])
        return self._members

    @cached_property
    def contents(self) -> "Contents":
        return Contents(self.definition.members, self.prefix)

    @cached_property
    def forces(self) -> list["Option"]:
        inner = (element for part in self.parts for element in part.children(*FORCES))
        return [Option(element.chain, self.prefix) for element in inner if element.chain]

    @cached_property
    def stacks(self) -> bool:
        """Whether copies share one selection: nothing under it can differ from copy to copy."""
        first = self.contents.first_entry
        if first and not first.collective and first.parts != self.parts:
            return False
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
    """What can be chosen directly under an entry or in a force, with groups flattened.

    Large games offer scores of campaign upgrades on every weapon. So a search for a few options
    leaves alone the groups that cannot hold them.
    """

    def __init__(self, members: Iterable[Element], prefix: str = "") -> None:
        self._members = [Option(member.chain, prefix) for member in members if member.chain]
        self._found: dict[str, Option] = {}
        self._within: dict[Option, list[Option]] = {}

    @cached_property
    def options(self) -> list[Option]:
        """A group comes after its members. Of several with one key, the last is used."""
        return list({o.key: o for o in _flattened(self._members, lambda group: True)}.values())

    @cached_property
    def entries(self) -> dict[str, Option]:
        return {option.key: option for option in self.options if option.kind == "entry"}

    @cached_property
    def watched(self) -> list[Option]:
        return self._with(Trait.WATCHED)

    @cached_property
    def dormant(self) -> list[Option]:
        return self._with(Trait.DORMANT)

    @cached_property
    def preset(self) -> list[Option]:
        return self._with(Trait.PRESET)

    @property
    def first_entry(self) -> Option | None:
        """The first that is not hidden. None if there is none, or if another has its key."""
        every = _flattened(self._members, lambda group: True)
        first = next((one for one in every if one.kind == "entry" and not one.hidden), None)
        return first if first and self._are_unique([first]) else None

    def within(self, group: Option) -> list[Option]:
        """The entries in one of its groups, at any depth."""
        if group not in self._within:
            found = [o for o in _flattened(group.members, lambda inner: True) if o.kind == "entry"]
            if not self._are_unique(found):
                found = [option for option in self.entries.values() if group in option.groups]
            self._within[group] = found
        return self._within[group]

    def _with(self, trait: Trait) -> list[Option]:
        near = _flattened(self._members, lambda group: trait in group.definition.inner_traits)
        found = [option for option in near if trait in option.definition.traits]
        if self._are_unique(found):
            return found
        return [option for option in self.options if trait in option.definition.traits]

    def _are_unique(self, found: list[Option]) -> bool:
        """Whether they are few, and no other option has the key of any of them."""
        return len(found) <= MOST_SEARCHES and all(len(self._keyed(o.key)) == 1 for o in found)

    def _keyed(self, key: str) -> list[Option]:
        last = last_step(key)
        near = _flattened(self._members, lambda group: last in group.definition.inner_endings)
        return [option for option in near if option.key == key]

    def find(self, key: str) -> Option | None:
        """The entry with this link path, or else the same entry reached by the most similar path.

        Newer data often moves an entry behind other links, and saved lists should still find it.
        """
        if key not in self._found and len(self._found) < MOST_SEARCHES:
            self._found.update((o.key, o) for o in self._keyed(key)[-1:] if o.kind == "entry")
        if key in self._found:
            return self._found[key]
        if key in self.entries:
            return self.entries[key]
        steps = key.split("::")
        alike = [option for option in self.entries.values() if steps[-1] in option.ids]
        return max(alike, key=lambda o: len({*o.key.split("::")} & {*steps}), default=None)


def _flattened(members: list[Option], enters: Callable[[Option], bool]) -> Iterator[Option]:
    for option in members:
        if option.kind == "group" and enters(option):
            yield from _flattened(option.members, enters)
        yield option
