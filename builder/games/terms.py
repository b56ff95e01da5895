"""The answer to `?term=`, which every page with a stat block gives."""

from collections.abc import Iterable

from django.http import Http404, HttpResponse

from builder.core.htmx import HtmxRequest, render_page_or_partial
from rules.engine.profile import Term


def term_page(request: HtmxRequest, terms: Iterable[Term]) -> HttpResponse:
    """`terms` are those of what the page shows, so its reader may see them and learns no others."""
    term = next((term for term in terms if term.key == request.GET["term"]), None)
    if term is None:
        raise Http404
    query = request.GET.copy()
    del query["term"]
    back = f"{request.path}?{query.urlencode()}" if query else request.path
    context = {"term": term, "back": back}
    return render_page_or_partial(request, "glossary/term.html", "parts/term.html", context)
