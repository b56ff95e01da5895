"""A verdict's budget for Typst to draw, at a size that does not grow with the list."""

from collections import Counter
from typing import Any

from builder.lists.bars import drawn
from rules.engine.verdict import Verdict


def boxes(verdict: Verdict, most: int) -> list[dict[str, Any]]:
    """If there are too many, equal boxes become one, and the last stands for any still left."""
    shown = [(box.caption, tuple(box.bought), box.spare, box.over) for box in verdict.boxes]
    tallied = [(box, 1) for box in shown] if len(shown) <= most else [*Counter(shown).items()]
    if len(tallied) > most:
        rest = tallied[most - 1 :]
        caption = f"{sum(times for _, times in rest):,} more"
        tallied[most - 1 :] = [((caption, (), "", any(over for (*_, over), _ in rest)), 1)]
    return [
        {
            "caption": caption if times == 1 else f"{times:,} × {caption}",
            "bought": bought,
            "spare": spare,
            "over": over,
        }
        for (caption, bought, spare, over), times in tallied
    ]


def bars(verdict: Verdict) -> list[dict[str, Any]]:
    return [{**vars(bar), "drawn": drawn(bar)} for bar in verdict.bars]
