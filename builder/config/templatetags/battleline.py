"""Small helpers that every template may use."""

import re
from functools import lru_cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from builder.config.addresses import public_url
from rules.engine.catalogue import SOURCES
from rules.engine.roster import Value
from rules.engine.text import titled
from rules.engine.verdict import Bar, Box

register = template.Library()
register.filter(titled)


@register.simple_tag
@lru_cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, url: str, label: str) -> SafeString:
    current = "page" if context["request"].path == url else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.filter
def source_tag(source: str) -> str:
    if not source:
        return ""
    return format_html('<span class="tag {}">{}</span>', source, SOURCES.get(source, source))


@register.filter
def form_value(value: Value) -> str:
    return "" if value is None else str(value)


@register.filter
def unbroken(stats: str) -> str:
    """Keeps each figure on the same line as its label."""
    return re.sub(r" (?=[\d+·])", "\xa0", stats)


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return public_url(request, path)


@register.filter
def boxes(points: tuple[Box, ...]) -> SafeString:
    return mark_safe("".join(map(_box, points)))


@lru_cache(maxsize=10_000)
def _box(box: Box) -> SafeString:
    shown = {"over": box.over, "caption": box.caption, "bought": box.bought, "spare": box.spare}
    return render_to_string("parts/box.html", shown)


@register.filter
def drawn(bar: Bar) -> dict[str, Any]:
    """The bar's geometry, in per cent. A negative segment shortens the ones after it."""
    scale = max(bar.limit or 0, bar.total, 1) / 100
    spans, end = [], 0.0
    for segment in bar.segments:
        start, end = max(end, 0), end + segment.amount / scale
        spans.append({"x": round(start, 2), "width": round(max(end - start, 0), 2)})
    over = bar.limit is not None and bar.total > bar.limit
    return {
        "spans": spans,
        "limit": str(round((bar.limit or 0) / scale, 2)) if over else "",
        "mark": str(round((bar.total - bar.mark) / scale, 2)) if bar.mark else "",
    }
