"""A layout as compact JSON, in which whatever repeats stands once. `board.js` unpacks it."""

from collections.abc import Mapping
from dataclasses import is_dataclass

from rules.engine.table.formulas import Data, Formula
from rules.engine.table.layout import Layout, given_fields

#: `{REFERENCE: n}` stands for the nth item of the list `shared`.
REFERENCE = "#"


def packed(layout: Layout) -> Data:
    """What `as_data` gives, with references, and with the list `shared`."""
    packer = _Packer()
    return {**packer.data(packer.node(layout)), "shared": packer.shared}


class _Node:
    """A list, or with `keys` an object. Equal ones are the same node."""

    __slots__ = ("items", "keys", "reference", "uses")

    def __init__(self, keys: tuple[str, ...] | None, items: tuple[object, ...]) -> None:
        self.keys, self.items, self.uses = keys, items, 0
        self.reference: Data = None


class _Packer:
    def __init__(self) -> None:
        self.shared: list[Data] = []
        self._by_content: dict[object, _Node] = {}
        #: Units that are alike hold the very same parts, which need be read only once.
        self._by_id: dict[int, _Node] = {}

    def node(self, part: Data) -> object:
        if isinstance(part, Formula):
            part = part.data
        if part is None or isinstance(part, (str, int, float)):
            return part
        if id(part) not in self._by_id:
            self._by_id[id(part)] = self._read(part)
        return self._by_id[id(part)]

    def _read(self, part: Data) -> _Node:
        keys = None
        if not isinstance(part, (list, tuple)):
            named: Mapping[str, object] = given_fields(part) if is_dataclass(part) else part
            keys, part = tuple(named), named.values()
        items = tuple(map(self.node, part))
        # The types tell true from 1.
        content = (keys, items, tuple(map(type, items)))
        if content not in self._by_content:
            self._by_content[content] = _Node(keys, items)
            for item in items:
                if isinstance(item, _Node):
                    item.uses += 1
        return self._by_content[content]

    def data(self, node: object) -> Data:
        if not isinstance(node, _Node):
            return node
        if node.reference:
            return node.reference
        items = list(map(self.data, node.items))
        data = items if node.keys is None else dict(zip(node.keys, items, strict=True))
        if node.uses < 2:
            return data
        node.reference = {REFERENCE: len(self.shared)}
        self.shared.append(data)
        return node.reference
