"""The geometry of the chart of fleet strength by turn."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from builder.campaigns.viewmodel import Standing

WIDTH, HEIGHT = 420, 220
LEFT, RIGHT, TOP, BOTTOM = 44, 404, 12, 194
MOST_TURN_LABELS = 8
DASHES = ("none", "8 4", "2 4", "10 4 2 4")


class Series(NamedTuple):
    standing: Standing
    points: list[tuple[int, int]]
    #: Its figures in words, for those who cannot see it.
    summary: str
    #: It tells apart fleets of one colour.
    dashes: str


class Chart(NamedTuple):
    series: list[Series]
    #: Each label after its position.
    levels: list[tuple[int, str]]
    turns: list[tuple[int, str]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def chart(rows: Sequence[Standing], strengths: Mapping[int, Mapping[int, int]], last: int) -> Chart:
    """Turn 0 is the start."""
    greatest = max((n for own in strengths.values() for n in own.values()), default=0)
    step = _round_step(max(greatest, 4) / 4)
    top = max(ceil(greatest / step), 1) * step

    def x(turn: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * turn / last)

    def y(strength: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * strength / top)

    series: list[Series] = []
    for row in rows:
        own = sorted(strengths.get(row.player.pk, {}).items())
        points = [(x(turn), y(strength)) for turn, strength in own]
        alike = sum(one.standing.player.emblem.colour == row.player.emblem.colour for one in series)
        summary = ", ".join(f"{strength:,}" for _, strength in own)
        series.append(Series(row, points, summary, DASHES[alike % len(DASHES)]))
    turns = range(0, last + 1, ceil(last / MOST_TURN_LABELS))
    return Chart(
        series,
        [(y(level), f"{level:,}") for level in range(0, top + 1, step)],
        [(x(turn), str(turn or "Start")) for turn in turns],
    )


def _round_step(least: float) -> int:
    power: int = 10 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
