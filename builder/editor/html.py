"""Turns the editor's view model into HTML, leaving out the parts that the browser already has.

Each part carries a version, which is a hash of its content. The browser sends the versions that
it holds. For those, the reply has only an empty element with `data-keep`, which the morph skips.
"""

import hashlib
import json
import re
from collections.abc import Callable, Hashable, Set
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from builder.editor.picker import Picker, PickerRow, Shelf
from builder.editor.rows import Heading, Panel, Rows
from builder.editor.viewmodel import EditorView
from rules.engine.protocol import StatLine
from rules.engine.sheet import Profile

INDENTATION = re.compile(r">\s*\n\s*<(?!/textarea)")


class Part(NamedTuple):
    version: str
    html: str
    stub: str


def render_workspace(view: EditorView, have: Set[str] = frozenset()) -> SafeString:
    """`have` holds the versions of the parts that the browser shows."""

    def send(part: Part) -> SafeString:
        return mark_safe(part.stub if part.version in have else part.html)

    context = {
        "view": view,
        "verdict": view.verdict,
        "problems": view.problems,
        "advice": view.advice,
        "base": _editor_url(view.list_id),
        "open": ",".join(view.unfolded),
        "toolbar": send(_small("toolbar", "toolbar", "toolbar night", view.toolbar)),
        "notices": send(_small("notices", "notices", "notices", view.notices)),
        "settings": send(_large("settings", "s-settings", "row", view.settings)),
        "grouping": send(_small("grouping", "grouping", "grouping", view.grouping)),
        "rows": _rows(view.rows, send),
        "links": send(_small("links", "links", "links-below", view.links)),
        "picker": _picker(view.picker, have),
        "obstacles": json.dumps(view.picker.rows_by_obstacle(), separators=(",", ":")),
        "counts": json.dumps(view.picker.counts, separators=(",", ":")),
    }
    return render_to_string("editor/workspace.html", context)


def _rows(rows: Rows, send: Callable[[Part], str]) -> SafeString:
    """Joined here, because a template loop would take longer than all else in a long list."""
    html = []
    for row in rows:
        if isinstance(row, Heading):
            html.append(_heading(row))
            continue
        key = row.head.id
        html += [_row_start(key, row.severity), send(_small("row", f"h-{key}", "", row.head))]
        html += [format_html('<p class="flag">{}</p>', flag) for flag in row.flags]
        if row.panel:
            html.append(_panel(row.panel, row.card, send))
        if row.children:
            html += ['<ol class="rows">', _rows(row.children, send), "</ol>"]
        html.append("</li>")
    return mark_safe("".join(html))


def _panel(panel: Panel, card: Profile | None, send: Callable[[Part], str]) -> str:
    """In many parts, because an edit changes few of them and together they would fill a reply."""
    key = panel.line.id
    parts = ("fields", "additions", "price", "actions", *["required"] * bool(panel.required))
    sent = [(name, send(_large(name, f"p-{name}-{key}", "part", panel))) for name in parts]
    if card:
        for name in ("stats", "tables", "remarks", "notes"):
            data = panel.line.notes if name == "notes" else card
            sent.append((name, send(_large(f"card#{name}", f"card-{name}-{key}", "part", data))))
    return _frame(panel, tuple(sent))


@lru_cache(maxsize=300)
def _frame(panel: Panel, parts: tuple[tuple[str, str], ...]) -> str:
    return render_to_string("editor/panel.html", {"part": panel, **dict(parts)})


def _picker(picker: Picker, have: Set[str]) -> SafeString:
    """Its version leaves out obstacles and counts: picker.js takes those from the workspace."""
    shelf = picker.shelf
    version = _shelf_version(shelf)
    if version in have:
        return mark_safe('<section id="picker" data-keep></section>')
    factions: dict[str, set[str]] = {}
    for row in shelf.rows:
        factions.setdefault(row.place, set()).add(row.faction)
    html, above = [], None
    for row, obstacle in zip(shelf.rows, picker.obstacles, strict=True):
        heading, above = (row.place, row.group) != above, (row.place, row.group)
        line, count = picker.stat_lines[row.entry], picker.counts.get(row.place + row.entry, 0)
        html.append(_offer(row, line, count, obstacle, heading, len(factions[row.place]) > 1))
    offers = mark_safe("".join(html))
    context = {"shelf": shelf, "version": version, "offers": offers, "sorts": picker.sorts()}
    return render_to_string("editor/picker.html", {**context, "comparable": picker.comparable})


def _part(template: str, element_id: str, css_class: str, data: Hashable) -> Part:
    name, mark, partial = template.partition("#")
    context = {"part": data, "limits": settings.LIMITS}
    inner = _unindented(render_to_string(f"editor/{name}.html{mark}{partial}", context))
    version = _hash(element_id + inner)
    html = format_html(
        '<div id="{}" class="{}" data-version="{}">{}</div>', element_id, css_class, version, inner
    )
    return Part(version, html, format_html('<div id="{}" data-keep></div>', element_id))


# A part depends on its data alone, so it is rendered once. Fewer of the large ones are kept.
_small = lru_cache(maxsize=10_000)(_part)
_large = lru_cache(maxsize=2_000)(_part)


@lru_cache(maxsize=300)
def _shelf_version(shelf: Shelf) -> str:
    return _hash(repr(shelf))


@lru_cache(maxsize=10_000)
def _offer(
    row: PickerRow, line: StatLine, count: int, obstacle: str, heading: bool, mixed: bool
) -> str:
    context = {"offer": row, "line": line, "count": count, "obstacle": obstacle}
    html = render_to_string("editor/offer.html", {**context, "heading": heading, "mixed": mixed})
    return INDENTATION.sub("> <", html)


@lru_cache(maxsize=10_000)
def _heading(heading: Heading) -> str:
    return render_to_string("editor/heading.html", {"heading": heading})


@lru_cache(maxsize=10_000)
def _row_start(key: str, severity: str) -> str:
    return format_html('<li id="s-{}" class="row {}">', key, severity)


@lru_cache(maxsize=1_000)
def _editor_url(list_id: str) -> str:
    return reverse("editor", args=[list_id])


def _unindented(html: str) -> SafeString:
    """Takes out the templates' own white space between tags."""
    return mark_safe(INDENTATION.sub(">\n<", html).strip())


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=5).hexdigest()
