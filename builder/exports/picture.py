"""A list as a poster, in the size of a link's preview. It never shows notes."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from builder.core import jobs
from builder.exports import budget
from builder.exports.typesetter import NAMESPACE, TEMPLATES, typeset
from builder.lists.evaluation import EvaluatedList
from rules.engine.arcs import ship_svg
from rules.engine.verdict import Line, Verdict

WIDTH, HEIGHT = 1200, 630
MOST_ROWS = 16
#: More rows than this take two columns, and lose their stats and arcs.
ONE_COLUMN = 7
MOST_TERMS = 3
MOST_BOXES = 24
#: No line of the poster has room for more characters than this.
LONGEST = 160
#: What fits under a title in one column. Past it, the stats give way.
WIDE_DETAIL = 70


@dataclass(frozen=True)
class Row:
    count: int
    title: str
    detail: str = ""
    cost: str = ""
    #: Its arcs as SVG.
    arcs: str = ""


def write(evaluated: EvaluatedList) -> bytes:
    with jobs.turn():
        return typeset("poster.typ", _data(evaluated), "png")


def fingerprint(evaluated: EvaluatedList) -> str:
    """Changes whenever the picture does, and is known without drawing it."""
    data = json.dumps(_data(evaluated), default=vars)
    return hashlib.sha256(_template() + data.encode()).hexdigest()[:16]


@cache
def _template() -> bytes:
    return (TEMPLATES / "poster.typ").read_bytes()


def _data(evaluated: EvaluatedList) -> dict[str, Any]:
    verdict, emblem = evaluated.verdict, evaluated.emblem
    shown, more = rows(evaluated)
    return {
        "size": (WIDTH, HEIGHT),
        "colour": emblem.colour,
        "emblem": emblem.svg,
        "title": _short(evaluated.title),
        "player": _short(evaluated.roster.player),
        "headline": _short(verdict.headline),
        "rules": _short(evaluated.rules_title),
        "tone": verdict.tone,
        "status": verdict.heading,
        "total": _short(verdict.total),
        "caveats": [*map(_short, caveats(verdict))],
        "facts": [(_short(label), _short(value)) for label, value in verdict.highlights[:4]],
        "points": _points(verdict),
        "bars": budget.bars(verdict)[:1],
        "rows": [replace(r, title=_short(r.title), detail=_short(r.detail)) for r in shown],
        "columns": 1 if len(shown) <= ONE_COLUMN else 2,
        "more": more,
        "nothing": f"No {verdict.noun}s yet",
    }


def rows(evaluated: EvaluatedList) -> tuple[list[Row], str]:
    """The rows that fit, and words for what is left out.

    In a long list, the units of one kind share a row.
    """
    groups = evaluated.verdict.groups().values()
    lines = [line for group in groups for line in group if not line.container]
    if len(lines) <= ONE_COLUMN:
        return [_wide_row(evaluated, line) for line in lines], ""
    if len(lines) <= MOST_ROWS:
        return [*map(_row, lines)], ""
    kinds: dict[str, list[Line]] = {}
    for line in lines:
        kinds.setdefault(line.title, []).append(line)
    merged = [
        Row(
            sum(line.count for line in alike),
            title,
            ", ".join(filter(None, (line.name.strip() for line in alike))),
        )
        for title, alike in kinds.items()
    ]
    if len(merged) <= MOST_ROWS:
        return merged, ""
    left_out = sum(row.count for row in merged[MOST_ROWS - 1 :])
    return merged[: MOST_ROWS - 1], f"and {left_out:,} more"


def caveats(verdict: Verdict) -> list[str]:
    """The first reason why the list is not legal, and the terms that the verdict rests on."""
    reasons = [] if verdict.empty else [error.message for error in verdict.errors[:1]]
    terms = [*verdict.terms]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 1 :] = [f"and {len(terms) - MOST_TERMS + 1} more conditions"]
    return reasons + terms


def _row(line: Line) -> Row:
    name = line.name.strip()
    held = (f"{one.count}× {one.name.strip() or one.title}" for one in line.children[:6])
    about = (line.title if name else "", line.detail, *held)
    return Row(line.count, name or line.title, " · ".join(filter(None, about)), line.cost)


def _wide_row(evaluated: EvaluatedList, line: Line) -> Row:
    row, profile = _row(line), evaluated.evaluation.profile(line.id)
    diagram = profile and profile.diagram
    if diagram:
        # The figures would be too small to read.
        bare = replace(diagram, arcs=tuple((arc, "") for arc, _ in diagram.arcs))
        row = replace(row, arcs=ship_svg(bare, f'{NAMESPACE} color="#a9b8c8"'))
    fuller = " · ".join(filter(None, (row.detail, line.stats)))
    return replace(row, detail=fuller) if len(fuller) <= WIDE_DETAIL or not row.detail else row


def _points(verdict: Verdict) -> list[tuple[int, str]]:
    """Each box's points and state. Too many to tell apart become one box for each state."""
    if not verdict.boxes:
        return []
    boxes = [(box.points * box.times, "over" if box.over else "spent") for box in verdict.boxes]
    unspent = int(verdict.unspent)
    if sum(box.times for box in verdict.boxes) + unspent <= MOST_BOXES:
        return boxes + [(1, "free")] * unspent
    totals = Counter({"spent": 0, "over": 0, "free": unspent})
    for points, state in boxes:
        totals[state] += points
    return [(points, state) for state, points in totals.items() if points]


def _short(text: str) -> str:
    return " ".join(text.split())[:LONGEST]
