import math

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from builder.tournaments import wording

register = template.Library()
register.filter(ordinal)
register.filter(wording.figure)
register.filter(wording.score)
register.filter(wording.outcome)
register.filter(wording.some)


@register.filter
def clock(seconds: float) -> str:
    """As static/js/clock.js writes it."""
    whole = math.ceil(seconds)
    return f"{whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}"
