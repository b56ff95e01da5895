"""Two lists side by side. Each is named by the address of a page that shows it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from builder.accounts.visitors import viewer_of
from builder.clubs.services.library import in_my_clubs
from builder.core.errors import Gone
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.listpage import long_lists
from builder.listpage.calculators import REPORT, calculated
from builder.listpage.pages import ListPage, list_page_at
from builder.lists import queries
from builder.lists.evaluation import EvaluatedList
from builder.lists.examples import examples
from rules.engine.difference import side_by_side

OFFERED = 60


def pair_context(request: HttpRequest) -> tuple[list[ListPage], dict[str, Any]]:
    """The lists that `a` and `b` name, and what the form for choosing them needs."""
    pages, sides, error = [], [], ""
    for side in "ab":
        address = request.GET.get(f"{side}-link", "").strip() or request.GET.get(side, "")
        chosen = None
        try:
            if address:
                chosen = list_page_at(request, address)
                pages.append(chosen)
        except Gone:
            error = "One of those lists was withdrawn by its owner."
        except Http404:
            error = "One of those lists is not there, or is not yours to see."
        sides.append({"key": side, "address": address, "page": chosen})
    game = pages[0].evaluated.roster.game if len(pages) == 1 else None
    return pages, {"sides": sides, "error": error, "offered": _offered(request, game)}


def _offered(request: HttpRequest, game: str | None) -> list[tuple[str, list[tuple[str, str]]]]:
    viewer = viewer_of(request)
    own, shared = queries.kept(viewer), in_my_clubs(viewer.user)
    if game:
        own = own.filter(ruleset__game__key=game)
        shared = shared.filter(fleet_list__ruleset__game__key=game)
    groups = {
        "My lists": [(one.get_absolute_url(), one.name) for one in own[:OFFERED]],
        "My clubs' lists": [
            (one.get_absolute_url(), f"{one.fleet_list} ({one.fleet_list.owner})")
            for one in shared[:OFFERED]
        ],
        "Examples": [
            (reverse("example", args=key), roster.title)
            for key, roster in examples().items()
            if game in (None, roster.game)
        ],
    }
    return [group for group in groups.items() if group[1]]


def _rows(first: EvaluatedList, second: EvaluatedList) -> list[tuple[str, str, str]]:
    with long_lists.turn(first, second):
        return side_by_side(first.evaluation, second.evaluation)


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    pages, context = pair_context(request)
    if len(pages) == 2:
        context["rows"] = _rows(*(page.evaluated for page in pages))
    return render(request, "home/compare.html", context, status=404 if context["error"] else 200)


@require_safe
def matchup(request: HtmxRequest) -> HttpResponse:
    pages, context = pair_context(request)
    status = 404 if context["error"] else 200
    if len(pages) == 2:
        first, second = (page.evaluated.named() for page in pages)
        if first.roster.game != second.roster.game:
            context["error"], status = "A matchup needs two lists of the same game.", 400
        else:
            context["rows"] = _rows(first, second)
            context["game"] = first.ruleset and first.ruleset.game
            if calculator := first.evaluation.matchup(second.evaluation):
                context |= calculated(request, calculator)
                return render_page_or_partial(request, "home/matchup.html", REPORT, context)
    return render(request, "home/matchup.html", context, status=status)
