"""A rule set's glossary."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.core.pagination import page_of
from builder.games.views import reference_context
from rules import store
from rules.engine.glossary import search

TERMS_ON_A_PAGE = 150


@require_safe
def glossary(request: HtmxRequest, key: str, version: int) -> HttpResponse:
    context = reference_context(request, key, version)
    found = search(store.evaluator(context["ruleset"]).glossary, request.GET.get("q", ""))
    context |= {"page": page_of(request, found, TERMS_ON_A_PAGE), "found": len(found)}
    return render_page_or_partial(
        request, "glossary/index.html", "glossary/index.html#results", context
    )
