"""Refuses links that could never be expanded: circles, and groups that multiply without bound."""

from collections.abc import Callable, Iterable

from rules.battlescribe.logic import Query
from rules.battlescribe.sources import INFO, MEMBERS, TARGETS, Element, Source
from rules.battlescribe.values import MAX_DEPTH, flag, items
from rules.engine.limits import Refused

MAX_OPTIONS = 20_000
EXPANDED = frozenset((*MEMBERS, *INFO))
#: The links that can lead to other links. Any other is measured through its target.
CHAINING = ("entryLink", "infoLink")


def refuse_cycles(sources: Iterable[Source]) -> None:
    """Refuse groups that contain themselves, and entries that require themselves.

    An entry may still offer itself as an option, because it is expanded only when chosen.
    """
    offered: dict[Element, tuple[int, int]] = {}
    required: dict[Element, tuple[int, int]] = {}
    for source in sources:
        for element in (source.top, *source.elements.values()):
            if element.kind not in CHAINING and EXPANDED.isdisjoint(element.raw):
                continue
            size, _ = _measure(element, _expanded_with, offered, [])
            if size > MAX_OPTIONS:
                raise Refused(
                    f"The links under {_named(element)} multiply out to more than "
                    f"{MAX_OPTIONS:,} options."
                )
            if element.kind == "entry":
                _measure(element, _required_by, required, [])


def _expanded_with(element: Element) -> list[Element | None]:
    """The elements expanded along with this one. An entry is None: it expands only when chosen."""
    inner = [] if EXPANDED.isdisjoint(element.raw) else element.children(*MEMBERS, *INFO)
    if element.kind in TARGETS and element.target:
        inner.append(element.target)
    return [None if child.kind == "entry" else child for child in inner]


def _required_by(element: Element) -> list[Element | None]:
    """The entries that every copy of this one must hold."""
    return [child.chain[-1] for child in element.children(*MEMBERS) if _is_required(child.chain)]


def _is_required(chain: tuple[Element, ...]) -> bool:
    raws = [element.raw for element in chain]
    least = [Query(c) for raw in raws for c in items(raw, "constraints") if c.get("type") == "min"]
    if not any((c.scope, c.field) == ("parent", "selections") and c.value > 0 for c in least):
        return False
    return not any(flag(r.get("hidden")) or items(r, "modifiers", "modifierGroups") for r in raws)


def _measure(
    element: Element,
    inside: Callable[[Element], list[Element | None]],
    known: dict[Element, tuple[int, int]],
    path: list[Element],
) -> tuple[int, int]:
    """The size and the depth of an element's expansion."""
    if element in known:
        return known[element]
    if element in path:
        circle = [*path[path.index(element) :], element]
        names = [e.name or e.id for e in circle if e.kind not in TARGETS] or [element.id]
        raise Refused(
            f"The links of {_named(element)} form a cycle that never ends: {' → '.join(names)}."
        )
    size, depth = 1, len(path)
    if depth <= MAX_DEPTH:
        path.append(element)
        depth = 1
        for inner in inside(element):
            its_size, its_depth = _measure(inner, inside, known, path) if inner else (1, 0)
            size, depth = size + its_size, max(depth, 1 + its_depth)
        path.pop()
    if depth > MAX_DEPTH:
        raise Refused(f"The links at {_named(element)} are nested more than {MAX_DEPTH} deep.")
    known[element] = size, depth
    return size, depth


def _named(element: Element) -> str:
    return f"“{element.name or element.id}” in {element.source.name or 'the data'}"
