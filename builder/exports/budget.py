"""A verdict's budget for Typst to draw."""

from typing import Any

from builder.lists.bars import drawn as drawn_bar
from builder.lists.boxes import drawn as drawn_boxes
from rules.engine.verdict import Verdict


def boxes(verdict: Verdict, most: int) -> list[dict[str, Any]]:
    return [box._asdict() for box in drawn_boxes(verdict.boxes, most)]


def bars(verdict: Verdict) -> list[dict[str, Any]]:
    return [{**vars(bar), "drawn": drawn_bar(bar)} for bar in verdict.bars]
