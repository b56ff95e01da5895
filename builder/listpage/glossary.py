"""The rules that one list uses. Any page that shows the list also answers for these."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from builder.core.htmx import HtmxRequest
from builder.games.terms import term_page
from builder.lists.evaluation import EvaluatedList


def asks_for_glossary(request: HttpRequest) -> bool:
    return "term" in request.GET or "glossary" in request.GET


def glossary_page(request: HtmxRequest, evaluated: EvaluatedList) -> HttpResponse:
    """`?term=` gives one explanation, and `?glossary=` all of them."""
    terms = evaluated.evaluation.glossary()
    if "term" in request.GET:
        return term_page(request, terms)
    context = {
        "evaluated": evaluated,
        "game": evaluated.ruleset and evaluated.ruleset.game,
        "reminders": evaluated.evaluation.reminders(),
        "terms": [term for term in terms if not term.reminder],
        "reminded": [term for term in terms if term.reminder],
    }
    return render(request, "listpage/glossary.html", context)
