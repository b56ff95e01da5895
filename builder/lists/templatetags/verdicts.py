"""Template filters that draw a verdict and its rules."""

import re
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from builder.lists.bars import drawn
from builder.lists.fields import as_text
from rules.engine.catalogue import SOURCES
from rules.engine.verdict import Box

register = template.Library()
register.filter(drawn)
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
def boxes(points: tuple[Box, ...]) -> SafeString:
    return mark_safe("".join(map(_box, points)))


@lru_cache(maxsize=10_000)
def _box(box: Box) -> SafeString:
    shown = {"over": box.over, "caption": box.caption, "bought": box.bought, "spare": box.spare}
    return render_to_string("parts/box.html", shown)
