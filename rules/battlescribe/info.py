"""The profiles and rules of a selection or a force, after links and modifiers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.battlescribe import modifiers
from rules.battlescribe.nodes import Node
from rules.battlescribe.sources import INFO, Element
from rules.battlescribe.values import Raw, flag, items, text


@dataclass(frozen=True)
class Profile:
    id: str
    name: str
    type_id: str
    type_name: str
    #: Each is a type id, a name and a text.
    characteristics: tuple[tuple[str, str, str], ...]
    page: str = ""
    publication_id: str = ""


@dataclass(frozen=True)
class Rule:
    id: str
    name: str
    description: str
    page: str = ""
    publication_id: str = ""


class _Shown:
    """A profile, rule or group of them, as one node sees it."""

    def __init__(self, node: Node, chain: tuple[Element, ...]) -> None:
        self.node = node
        self.chain = chain
        self.target = chain[-1]
        raw = self.target.raw
        self.type_id = text(raw.get("typeId", raw.get("profileTypeId")))
        written = text(raw.get("typeName", raw.get("profileTypeName")))
        self.type_name = node.state.system.profile_types.get(self.type_id) or written
        self.id = "::".join(part.id for part in chain)
        self.publication_id = text(raw.get("publicationId"))

    def modifiers(self, field: str) -> modifiers.Bound:
        own = (m for part in self.chain[::-1] for m in part.modifiers if m.field == field)
        sent = modifiers.received(self.node, field, f"{self.target.kind}s", self.type_name)
        return modifiers.in_order([(self.node, modifier) for modifier in own] + sent)

    def field(self, field: str, value: object = None) -> str:
        plain = text(self.target.raw.get(field) if value is None else value)
        return modifiers.text(plain, self.modifiers(field))

    @property
    def name(self) -> str:
        name, note = self.field("name").strip(), self.field("annotation")
        return f"{name} ({note})" if note else name

    @property
    def hidden(self) -> bool:
        plain = any(flag(part.raw.get("hidden")) for part in self.chain)
        return modifiers.hidden(plain, self.modifiers("hidden"))

    def characteristic(self, raw: Raw) -> tuple[str, str, str]:
        kind = text(raw.get("typeId", raw.get("characteristicTypeId")))
        return kind, text(raw.get("name")), self.field(kind, raw.get("$text", raw.get("value", "")))


def profiles(node: Node) -> list[Profile]:
    return [
        Profile(
            shown.id,
            shown.name,
            shown.type_id,
            shown.type_name,
            tuple(map(shown.characteristic, items(shown.target.raw, "characteristics"))),
            shown.field("page"),
            shown.publication_id,
        )
        for shown in _visible(node, _holders(node), "profile")
    ]


def rules(node: Node) -> list[Rule]:
    return [
        Rule(s.id, s.name, s.field("description"), s.field("page"), s.publication_id)
        for s in _visible(node, _holders(node), "rule")
    ]


def _holders(node: Node) -> list[Element]:
    """The elements whose profiles and rules a node shows: its entry, groups and catalogues."""
    holders = [part for option in (node.option, *node.groups) if option for part in option.parts]
    if node.is_force and node.catalogue:
        holders += [source.top for source in node.catalogue.source.imported]
    return holders


def _visible(node: Node, holders: Iterable[Element], kind: str) -> Iterator[_Shown]:
    for element in (element for holder in holders for element in holder.children(*INFO)):
        if element.chain and element.chain[-1].kind in (kind, "infoGroup"):
            shown = _Shown(node, element.chain)
            if shown.hidden:
                continue
            if shown.target.kind == kind:
                yield shown
            else:
                yield from _visible(node, element.chain[::-1], kind)
