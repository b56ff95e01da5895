"""A rule set's reference: its rules, charts and entries."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.accounts.visitors import viewer_of
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.core.pagination import page_of
from builder.games import entry_table, rules_page, services
from builder.games.terms import term_page
from rules import store
from rules.engine.catalogue import SOURCES
from rules.models import RuleSet


def ruleset_or_404(request: HttpRequest, key: str, version: int | None = None) -> RuleSet:
    ruleset = services.named(viewer_of(request), key, version)
    if ruleset is None:
        raise Http404
    return ruleset


def reference_context(request: HttpRequest, key: str, version: int) -> dict[str, Any]:
    ruleset = ruleset_or_404(request, key, version)
    reference = store.evaluator(ruleset).reference
    return {"ruleset": ruleset, "game": ruleset.game, "reference": reference}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/index.html", {"rulesets": services.newest(viewer_of(request))})


@require_safe
def rules(request: HtmxRequest, key: str, version: int) -> HttpResponse:
    context = reference_context(request, key, version)
    articles = rules_page.articles(context["ruleset"])
    found = rules_page.matching(articles, *(request.GET.get(name, "") for name in ("q", "source")))
    used = {article.source for article in articles}
    context |= {
        "parts": rules_page.parts(found),
        "sources": [(source, name) for source, name in SOURCES.items() if source in used],
    }
    return render_page_or_partial(request, "games/rules.html", "games/rules.html#results", context)


@require_safe
def entries(request: HtmxRequest, key: str, version: int) -> HttpResponse:
    context = reference_context(request, key, version)
    reference = context["reference"]
    offers = reference.entries
    search = {name: request.GET.get(name, "") for name in ("q", "faction", "group")}
    found = services.entries(reference, **search)
    sort, descending = request.GET.get("sort", ""), "descending" in request.GET
    if has_figures := reference.has_figures(found):
        found = list(map(reference.priced, found))
        columns = entry_table.columns(reference, found, keep=sort)
    else:
        columns = list(entry_table.WITHOUT_FIGURES)
    for column in columns:
        if column.key == sort:
            found = column.sorted(found, descending)
    page = page_of(request, found, 60)
    context |= {
        "page": page,
        "columns": columns,
        "rows": [(offer, [(c, c.text(offer)) for c in columns[1:]]) for offer in page],
        "sort": sort,
        "descending": descending,
        "found": len(found),
        "has_figures": has_figures,
        "factions": sorted({offer.faction for offer in offers} - {""}, key=str.lower),
        "groups": list(dict.fromkeys(offer.group for offer in offers if offer.group)),
    }
    return render_page_or_partial(
        request, "games/entries.html", "games/entries.html#results", context
    )


@require_safe
def entry(request: HtmxRequest, key: str, version: int, entry_key: str) -> HttpResponse:
    context = reference_context(request, key, version)
    page = context["reference"].page(entry_key)
    if page is None:
        raise Http404
    if "term" in request.GET:
        return term_page(request, dict(page.profile.terms).values())
    return render(request, "games/entry.html", {**context, "entry": page})
