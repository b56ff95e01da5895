"""Template filters that draw a verdict and its rules."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from builder.lists import boxes
from builder.lists.bars import drawn
from builder.lists.fields import as_text
from rules.engine.catalogue import SOURCES
from rules.engine.verdict import Bar, Box

MOST_PIPS = 12
MOST_BOXES = 100

register = template.Library()
register.filter("form_value", as_text)


@register.filter
def source_tag(source: str) -> str:
    if not source:
        return ""
    return format_html('<span class="tag {}">{}</span>', source, SOURCES.get(source, source))


@register.filter
def unbroken(stats: str) -> str:
    """Keeps each figure on the same line as its label."""
    return re.sub(r" (?=[\d+·])", "\xa0", stats)


@register.filter
def shapes(bar: Bar) -> SafeString:
    """The inside of a bar's SVG. It holds only numbers, so there is nothing to escape."""
    shape = drawn(bar)
    rects = ['class="trough" y="4" width="100%" height="20"']
    for number, span in enumerate(shape["spans"], 1):
        rects += [
            f'class="part-{number}" x="{span["x"]}%" y="4" width="{span["width"]}%" height="20"'
        ]
    for name, width in (("limit", 3), ("mark", 2)):
        if shape[name]:
            rects += [f'class="{name}" x="{shape[name]}%" width="{width}" height="28"']
    return mark_safe("".join(f"<rect {attributes}/>" for attributes in rects))


@register.filter
def drawn_boxes(every: Sequence[Box]) -> list[boxes.Drawn]:
    return boxes.drawn(every, MOST_BOXES)


@register.filter
def pips(points: int) -> SafeString:
    """A mark for each point, while they are few enough to take in at a glance."""
    return mark_safe("<i></i>" * points if points <= MOST_PIPS else "")


@register.filter
def numbered(items: Iterable[object]) -> Iterable[tuple[int, object]]:
    return enumerate(items, 1)


@register.simple_tag
def render_all(name: str, items: Iterable[Hashable], base: str = "") -> SafeString:
    """Renders the partial `name` of parts/verdict_items.html for each item.

    After an edit most items are the same as before, so their HTML is kept.
    """
    return mark_safe("".join(_item(name, item, base) for item in items))


@lru_cache(maxsize=10_000)
def _item(name: str, item: Hashable, base: str) -> SafeString:
    return render_to_string(f"parts/verdict_items.html#{name}", {"item": item, "base": base})
