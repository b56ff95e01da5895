"""A list as a PDF."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import segno
from django.conf import settings

from builder.core import jobs
from builder.exports import budget
from builder.exports.typesetter import NAMESPACE, typeset
from builder.lists.evaluation import EvaluatedList
from rules.engine.arcs import ship_svg, weapon_svg
from rules.engine.catalogue import SOURCES
from rules.engine.limits import Refused, TooLarge
from rules.engine.profile import Profile
from rules.engine.sheet import Card, Term, dealt
from rules.engine.text import listed
from rules.engine.verdict import Line

LAYOUTS = ("cards", "summary")
PAPERS = {"a4": "a4", "letter": "us-letter"}
#: Longer notes go after the cards, so that no card outgrows a page.
LONGEST_NOTE_ON_A_CARD = 400
#: Typst is slow to measure a card, so only one of about this many lines is checked for overflow.
LINES_WORTH_MEASURING = 45
MOST_BOXES = 40
MOST_PROBLEMS = 100
# Typst's time and memory follow the number of letters that it sets.
#: A list with more rows has no stat lines, and its names are cut short.
MOST_FULL_ROWS = 300
LONGEST_SHORT_NAME = 40
MOST_NOTES = 100_000


@dataclass(frozen=True)
class Page:
    layout: str = "cards"
    paper: str = "a4"
    #: The address for the QR code.
    link: str = ""
    #: Stands above the title, in place of the game's name.
    caption: str = ""
    #: Whether it ends with the rules that the list uses. If None, cards do and a summary does not.
    glossary: bool | None = None

    @classmethod
    def from_query(cls, query: Mapping[str, Any], link: str = "") -> "Page":
        layout, paper = query.get("layout", cls.layout), query.get("paper", cls.paper)
        glossary = {"true": True, "false": False}.get(query.get("glossary", ""))
        return cls(layout, paper, link, glossary=glossary)


def write(evaluated: EvaluatedList, page: Page) -> bytes:
    for name, value, known in (("layout", page.layout, LAYOUTS), ("paper", page.paper, PAPERS)):
        if value not in known:
            raise Refused(f"The {name} must be {listed(known, 'or')}.")
    with jobs.turn():
        return typeset("sheet.typ", _data(evaluated, page), "pdf")


def _data(evaluated: EvaluatedList, page: Page) -> dict[str, Any]:
    verdict, with_cards = evaluated.verdict, page.layout == "cards"
    with_glossary = with_cards if page.glossary is None else page.glossary
    cards = dealt(evaluated.evaluation.cards(), settings.LIMITS.cards) if with_cards else ()
    printed = {
        card.notes
        for card in cards
        if len(card.notes) <= LONGEST_NOTE_ON_A_CARD and card.notes.count("\n") < 8
    }
    lines = list(verdict.every_line())
    notes = [("", evaluated.roster.notes)]
    notes += [(line.name or line.title, line.notes) for line in lines if line.notes not in printed]
    if sum(len(note) for _, note in notes) > MOST_NOTES:
        raise TooLarge(
            f"A PDF can hold {MOST_NOTES:,} characters of notes. Export this list as text."
        )
    revision, brief = evaluated.revision, len(lines) > MOST_FULL_ROWS
    return {
        "layout": page.layout,
        "paper": PAPERS[page.paper],
        "title": evaluated.title,
        "caption": page.caption or evaluated.game_name,
        "player": evaluated.roster.player.strip(),
        "colour": evaluated.emblem.colour,
        "emblem": evaluated.emblem.svg,
        "rules": evaluated.rules_title
        + (f" (rules code {evaluated.ruleset.digest[:8]})" if evaluated.ruleset else ""),
        "saved": f"List version {revision.number}, saved {revision.created_at:%d %b %Y}"
        if revision
        else "",
        "link": page.link,
        "qr": page.link
        and segno.make(page.link, error="m")
        .svg_inline(border=0, omitsize=True)
        .replace("<svg ", f"<svg {NAMESPACE} ", 1),
        "legal": verdict.legal,
        "status": verdict.status,
        "total": verdict.total,
        "headline": verdict.headline,
        "highlights": verdict.highlights,
        "terms": verdict.terms,
        "problems": verdict.problems[:MOST_PROBLEMS],
        "more_problems": max(len(verdict.problems) - MOST_PROBLEMS, 0),
        "player_priced": any(line.player_priced for line in lines),
        "boxes": budget.boxes(verdict, MOST_BOXES),
        "bars": budget.bars(verdict),
        "charges": verdict.charges,
        "groups": [
            (heading, [_line(row, brief) for row in rows])
            for heading, rows in verdict.groups().items()
        ],
        "rows": len(lines),
        "cards": [_card(card, printed) for card in cards],
        "worksheets": evaluated.evaluation.worksheets(),
        "reminders": [
            replace(r, source=SOURCES.get(r.source, "").lower())
            for r in evaluated.evaluation.reminders()
        ],
        "glossary": _glossary(evaluated.evaluation.glossary() if with_glossary else ()),
        "notes": [note for note in notes if note[1].strip()],
    }


def _glossary(terms: Iterable[Term]) -> list[tuple[str, list[Term]]]:
    """Terms that differ only in name, such as one rule at two ratings, are printed as one."""
    names: dict[Term, list[str]] = {}
    for term in terms:
        if not term.reminder:
            names.setdefault(replace(term, key="", name=""), []).append(term.name)
    groups: dict[str, list[Term]] = {}
    for term, alike in names.items():
        source = ": ".join(filter(None, (SOURCES.get(term.source, "").lower(), term.cited)))
        printed = replace(term, name="; ".join(alike), source=source)
        groups.setdefault(term.group, []).append(printed)
    return list(groups.items())


def _line(line: Line, brief: bool) -> dict[str, Any]:
    shown = ("title", "name", "count", "cost", "player_priced", "detail", "stats", "summary")
    row = {key: getattr(line, key) for key in shown}
    if brief:
        row["stats"] = ""
        if len(line.name) > LONGEST_SHORT_NAME:
            row["name"] = line.name[: LONGEST_SHORT_NAME - 1] + "…"
    return {**row, "children": [_line(child, brief) for child in line.children]}


def _card(card: Card, printed_notes: set[str]) -> dict[str, Any]:
    profile = card.profile
    words = [*profile.traits, *map(str, (*profile.stats, *profile.remarks, *card.charges))]
    rows = [row for table in profile.tables for row in table.rows]
    height = sum(map(len, words)) / 70 + sum(1 + len(str(row)) // 70 for row in rows)
    height += sum(2 + track.boxes / 14 for track in card.tracks if not track.switch)
    notes = card.notes if card.notes in printed_notes else ""
    return {
        **vars(card),
        "profile": _profile(profile),
        "notes": notes,
        "long": height > LINES_WORTH_MEASURING,
    }


def _profile(profile: Profile) -> dict[str, Any]:
    """With its arcs as drawings."""
    tables = [
        {
            **vars(table),
            "arcs": [weapon_svg(arcs, NAMESPACE) if arcs else "" for arcs in table.arcs],
        }
        for table in profile.tables
    ]
    diagram = profile.diagram and (ship_svg(profile.diagram, NAMESPACE), profile.diagram.caption)
    return {**vars(profile), "terms": (), "tables": tables, "diagram": diagram}
