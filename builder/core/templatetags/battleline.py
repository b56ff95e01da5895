"""Small helpers that every template may use."""

from functools import lru_cache

import segno
from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from builder.core.addresses import public_url
from rules.engine.text import titled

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
def qr_code(address: str) -> str:
    """For an image's `src`. It has its own white margin, so it scans on a dark page."""
    return segno.make(address).svg_data_uri(light="white", omitsize=True)


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return public_url(request, path)
