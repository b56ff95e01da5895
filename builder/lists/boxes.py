"""A verdict's boxes for drawing, at a size that does not grow with the list."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.engine.verdict import Box


class Drawn(NamedTuple):
    caption: str
    bought: tuple[str, ...] = ()
    spare: str = ""
    over: bool = False
    points: int = 0


def drawn(boxes: Sequence[Box], most: int) -> list[Drawn]:
    """If there are too many, equal boxes become one, and the last stands for any still left."""
    if sum(box.times for box in boxes) <= most:
        return [*map(_drawn, boxes)]
    alike: dict[object, Box] = {}
    times = Counter[object]()
    for box in boxes:
        look = (box.points, box.allies, box.over, box.unused, *(p.label for p in box.pieces))
        alike.setdefault(look, box)
        times[look] += box.times
    merged = [replace(box, times=times[look]) for look, box in alike.items()]
    if len(merged) <= most:
        return [*map(_drawn, merged)]
    rest = merged[most - 1 :]
    more = Drawn(f"{sum(box.times for box in rest):,} more", over=any(box.over for box in rest))
    return [*map(_drawn, merged[: most - 1]), more]


@lru_cache(maxsize=2_000)
def _drawn(box: Box) -> Drawn:
    return Drawn(box.caption, tuple(box.bought), box.spare, box.over, box.points)
