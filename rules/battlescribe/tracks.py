"""The boxes for a unit's wounds, hits and shields, from the names of its characteristics."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from rules.battlescribe import info
from rules.battlescribe.loadouts import models
from rules.battlescribe.nodes import Node
from rules.engine.sheet import Track

Role = Literal["wounds", "hits", "steps", "shields"]
#: The data does not say which figures are marked off in play. These names usually are. A unit
#: takes the first of these tables that it has a figure for. `steps` is a row such as “8-6-4”,
#: which gives a box for each number.
DAMAGE: tuple[Mapping[str, Role], ...] = (
    {
        **dict.fromkeys(("wounds", "w"), "wounds"),
        **dict.fromkeys(("hits", "hull", "hull points", "hull value"), "hits"),
    },
    {"health": "wounds"},
    {"structure": "hits", "structure points": "hits", "damage track": "steps"},
)
#: A unit has a track for each of these that it has a figure for.
SHIELDS = (
    *("shields", "shield", "shield value", "void shields"),
    *(
        f"{facing} shield value"
        for facing in ("front", "left", "right", "left-auxiliary", "right-auxiliary", "rear")
    ),
)
SPELLED_OUT = {"w": "Wounds"}
MOST_BOXES = 200
#: Of one kind of model.
MOST_TRACKS = 30


class Figure(NamedTuple):
    profile: str
    label: str
    role: Role
    #: 0 if the figure is not a whole number.
    boxes: int


class Row(NamedTuple):
    """One model's boxes. Models that have one box each share a row."""

    #: Empty if it is the unit itself.
    model: str
    figure: Figure
    boxes: int


def rows(unit: Node) -> dict[str, Row]:
    """By the key of each one's track."""
    found = next(filter(None, (dict(_rows(unit, names, "track")) for names in DAMAGE)), {})
    present = {
        label.strip().lower()
        for part in unit.walk()
        for profile in info.profiles(part)
        for _, label, _ in profile.characteristics
    }
    for name in (name for name in SHIELDS if name in present):
        found |= _rows(unit, {name: "shields"}, f"{name.replace(' ', '-')}-")
    return found


def tracks(unit: Node) -> tuple[Track, ...]:
    """Model by model, so that each ship of a squadron has its shields beside its hits."""
    found = rows(unit)
    namesakes = Counter((row.model, row.figure.label) for row in found.values())
    seen = Counter[tuple[str, str]]()
    alone = all(row.model == unit.name for row in found.values())
    by_model: dict[tuple[str, int], list[Track]] = {}
    for key, (model, figure, boxes) in found.items():
        seen[model, figure.label] += 1
        number = f" {seen[model, figure.label]}" if namesakes[model, figure.label] > 1 else ""
        named = model and (number or not alone)
        label = f"{model}{number}: {figure.label}" if named else figure.label + number
        by_model.setdefault((model, seen[model, figure.label]), []).append(Track(key, label, boxes))
    return tuple(track for own in by_model.values() for track in own)


def _rows(unit: Node, names: Mapping[str, Role], prefix: str) -> Iterator[tuple[str, Row]]:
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
        found = _rows_of("" if part is unit else part.name, first, part.number // unit.number)
        keys = [f"{prefix}{made + n}" for n in range(1, len(found) + 1)]
        made += len(found)
        if found and (shared := _shared(unit, part, figures)):
            alike = [row for row in shared if row.figure.boxes == first.boxes]
            others = [row for row in shared if row.figure.boxes != first.boxes]
            found = [*(alike if len(alike) >= len(found) else found + alike), *others]
            keys += [f"{keys[-1]}-{n}" for n in range(len(keys) + 1, len(found) + 1)]
        yield from zip(keys, found, strict=True)


def _shared(unit: Node, part: Node, figures: dict[Node, list[Figure]]) -> list[Row]:
    """The rows of the models that use the part's profiles."""
    if part.type == "model":
        return []
    counts = Counter[tuple[str, Figure]]()
    for model in models(part):
        holder = next(node for node in model.lineage if figures.get(node))
        if holder is part and not models(model) and not any(map(figures.get, model.walk())):
            counts[model.name, _figure_for(model, figures[part])] += model.number // unit.number
    return [row for (name, one), copies in counts.items() for row in _rows_of(name, one, copies)]


def _figure_for(model: Node, figures: list[Figure]) -> Figure:
    """That of the profile with the longest name that the model's name holds, or else the first."""
    name = model.name.casefold()
    named = (one for one in figures if one.profile.casefold().removesuffix("s") in name)
    return max(named, key=lambda one: len(one.profile), default=figures[0])


def _figures(part: Node, names: Mapping[str, Role]) -> list[Figure]:
    return [
        Figure(profile.name, SPELLED_OUT.get(name, label), names[name], _boxes(text, names[name]))
        for profile in info.profiles(part)
        for _, label, text in profile.characteristics
        if (name := label.strip().lower()) in names
    ]


def _boxes(text: str, role: Role) -> int:
    numbers = [part.strip() for part in (text.split("-") if role == "steps" else [text])]
    if not all(number.isascii() and number.isdecimal() for number in numbers):
        return 0
    return sum(int(n[:6]) > 0 for n in numbers) if len(numbers) > 1 else int(numbers[0][:6])


def _rows_of(model: str, figure: Figure, copies: int) -> list[Row]:
    sizes = [copies] if figure.boxes == 1 else [figure.boxes] * min(copies, MOST_TRACKS)
    return [Row(model, figure, size) for size in sizes if 0 < size <= MOST_BOXES]
