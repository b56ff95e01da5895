"""The models of a unit, and what each one carries."""

from collections import Counter

from rules.battlescribe.nodes import Node


def held(node: Node) -> list[str]:
    """The names and counts of everything under one copy of the node."""
    return _counted(node, [part for part in node.walk() if part is not node])


def loadouts(unit: Node) -> list[tuple[str, str]]:
    """Each kind of model with what one of them carries, and then the unit's other things."""
    kinds = Counter[tuple[str, str]]()
    rest = []
    pending = unit.children[::-1]
    while pending:
        part = pending.pop()
        if part.type == "model" and part.children and not models(part):
            kinds[part.name, ", ".join(sorted(held(part)))] += part.number // unit.number
        else:
            rest.append(part)
            pending += part.children[::-1]
    lines = [
        (name, gear) if count == 1 else (f"{count}× {name}", f"each with {gear}")
        for (name, gear), count in kinds.items()
    ]
    return [*lines, ("With", ", ".join(_counted(unit, rest)))] if rest else lines


def models(node: Node) -> list[Node]:
    return [part for part in node.walk() if part is not node and part.type == "model"]


def _counted(holder: Node, parts: list[Node]) -> list[str]:
    counts = Counter[str]()
    for part in parts:
        counts[part.name] += part.number // max(holder.number, 1)
    return [name if count == 1 else f"{count}× {name}" for name, count in counts.items()]
