"""What an allocation point buys in a scenario of one level."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.games.acta.packer import packer


class Chart(NamedTuple):
    """The figures of an `allocation` row."""

    levels: tuple[str, ...]
    below: tuple[int, ...]
    above: tuple[int, ...]
    fixed: Mapping[str, tuple[int, ...]]


class Rates:
    def __init__(self, chart: Chart, level: str, trade_down: bool) -> None:
        self.chart, self.trade_down = chart, trade_down
        rank = chart.levels.index(level)
        #: The levels below the scenario's, highest first. One point buys several of these.
        self.lower = chart.levels[:rank][::-1]
        #: The other levels, with the whole points that one purchase takes.
        self.whole = dict(zip(chart.levels[rank:], chart.above, strict=False))
        self.whole |= {name: row[rank] for name, row in chart.fixed.items()}
        self.packer = packer(chart.below, rank, trade_down)
