"""The template tag that links the words of a stat block to their explanations."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rules.engine.profile import Profile

register = template.Library()


@register.simple_tag(takes_context=True)
def explained(context: template.Context, words: str) -> SafeString:
    """The words, of which each that the `profile` in the context has a term for is a link.

    The page's own view answers `?term=`, so that one rendering serves every list and every reader.
    A panel that is loaded into another page sets `terms_at` to its own address and query.
    """
    profile = context.get("profile")
    terms = dict(profile.terms) if isinstance(profile, Profile) else {}
    start = context.get("terms_at", "?")
    parts = (
        format_html('<a href="{}term={}">{}</a>', start, terms[part].key, part)
        if part in terms
        else escape(part)
        for part in ([words] if words in terms else str(words).split(", "))
    )
    return mark_safe(", ".join(parts))
