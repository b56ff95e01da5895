"""A rule set's charts, with the one that works out what any budget buys."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.games.views import reference_context
from builder.listpage.calculators import calculated


@require_safe
def charts(request: HtmxRequest, key: str, version: int) -> HttpResponse:
    context = reference_context(request, key, version)
    if breakdown := context["reference"].breakdown:
        context |= calculated(request, breakdown)
    return render_page_or_partial(request, "games/charts.html", "games/charts.html#report", context)
