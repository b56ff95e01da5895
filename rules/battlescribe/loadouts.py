"""The models of a unit: what each one carries, and the boxes for its wounds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.battlescribe import info
from rules.battlescribe.nodes import Node
from rules.engine.sheet import Track

#: The data does not say which figure is marked off in play. These names usually are.
TRACKED = ("hits", "hull", "hull points", "hull value", "wounds", "w")
#: Tracked only in a unit that has none of those.
ALSO_TRACKED = ("health",)
MOST_BOXES = 200
#: Of one kind of model.
MOST_TRACKS = 30


class Figure(NamedTuple):
    profile: str
    label: str
    #: 0 if the figure is not a whole number.
    boxes: int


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
        if part.type == "model" and part.children and not _models(part):
            kinds[part.name, ", ".join(sorted(held(part)))] += part.number // unit.number
        else:
            rest.append(part)
            pending += part.children[::-1]
    lines = [
        (name, gear) if count == 1 else (f"{count}× {name}", f"each with {gear}")
        for (name, gear), count in kinds.items()
    ]
    return [*lines, ("With", ", ".join(_counted(unit, rest)))] if rest else lines


def tracks(unit: Node) -> tuple[Track, ...]:
    """One for each model. Models of one wound share a track, with a box for each."""
    found = list(_tracks(unit, TRACKED)) or list(_tracks(unit, ALSO_TRACKED))
    namesakes, seen = Counter(track.label for track in found), Counter[str]()
    for at, track in enumerate(found):
        if namesakes[track.label] > 1:
            seen[track.label] += 1
            model, colon, label = track.label.rpartition(": ")
            number = seen[track.label]
            label = f"{model} {number}: {label}" if colon else f"{label} {number}"
            found[at] = replace(track, label=label)
    return tuple(found)


def _tracks(unit: Node, names: tuple[str, ...]) -> Iterator[Track]:
    """Stored battles hold their marks under `track1`, `track2` and so on.

    Those keys count the tracks of the parts that have a profile, and must not shift. Where a part's
    profile stands for its models, the first model takes its key and the others get a suffix.
    """
    figures = {part: _figures(part, names) for part in unit.walk()}
    made = 0
    for part, own in figures.items():
        if not own:
            continue
        first = own[0]
        label = first.label if part is unit else f"{part.name}: {first.label}"
        rows = [(label, size) for size in _sizes(first.boxes, part.number // unit.number)]
        keys = [f"track{made + n}" for n in range(1, len(rows) + 1)]
        made += len(rows)
        if rows and (shared := _shared(unit, part, figures)):
            alike = [row for boxes, row in shared if boxes == first.boxes]
            others = [row for boxes, row in shared if boxes != first.boxes]
            rows = [*(alike if len(alike) >= len(rows) else rows + alike), *others]
            keys += [f"{keys[-1]}-{n}" for n in range(len(keys) + 1, len(rows) + 1)]
        yield from (Track(key, *row) for key, row in zip(keys, rows, strict=True))


def _shared(
    unit: Node, part: Node, figures: dict[Node, list[Figure]]
) -> list[tuple[int, tuple[str, int]]]:
    """The tracks of the models that use the part's profiles, each after one model's wounds."""
    if part.type == "model":
        return []
    counts = Counter[tuple[str, Figure]]()
    for model in _models(part):
        holder = next(node for node in model.lineage if figures.get(node))
        if holder is part and not _models(model) and not any(map(figures.get, model.walk())):
            counts[model.name, _figure_for(model, figures[part])] += model.number // unit.number
    return [
        (figure.boxes, (f"{name}: {figure.label}", size))
        for (name, figure), copies in counts.items()
        for size in _sizes(figure.boxes, copies)
    ]


def _figure_for(model: Node, figures: list[Figure]) -> Figure:
    """That of the profile with the longest name that the model's name holds, or else the first."""
    name = model.name.casefold()
    named = (one for one in figures if one.profile.casefold().removesuffix("s") in name)
    return max(named, key=lambda one: len(one.profile), default=figures[0])


def _figures(part: Node, names: tuple[str, ...]) -> list[Figure]:
    return [
        Figure(profile.name, label, int(text[:6]) if text.isascii() and text.isdecimal() else 0)
        for profile in info.profiles(part)
        for label, text in ((label, text.strip()) for _, label, text in profile.characteristics)
        if label.strip().lower() in names
    ]


def _sizes(boxes: int, copies: int) -> list[int]:
    sizes = [copies] if boxes == 1 else [boxes] * min(copies, MOST_TRACKS)
    return [size for size in sizes if 0 < size <= MOST_BOXES]


def _models(node: Node) -> list[Node]:
    return [part for part in node.walk() if part is not node and part.type == "model"]


def _counted(holder: Node, parts: list[Node]) -> list[str]:
    counts = Counter[str]()
    for part in parts:
        counts[part.name] += part.number // max(holder.number, 1)
    return [name if count == 1 else f"{count}× {name}" for name, count in counts.items()]
