"""Standings, the projector, and paper."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.core.downloads import attachment
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.exports import paper, pdf
from builder.tournaments import sheets
from builder.tournaments.views.access import reader_of

#: Two columns of twelve can be read from the back of a hall.
ON_A_SCREEN = 24
#: The podium takes the room of the others.
FINAL_ON_A_SCREEN = 14


@require_safe
def standings(request: HttpRequest, event_id: str) -> HttpResponse:
    reader = reader_of(request, event_id)
    progress = reader.progress
    context = reader.context(
        progress=progress,
        rows=sheets.rows(progress),
        heading=sheets.heading(progress),
        scoring=sheets.scoring(progress),
    )
    return render(request, "tournaments/standings.html", context)


@require_safe
def projector(request: HtmxRequest, event_id: str) -> HttpResponse:
    """Never a draft, whoever is signed in. Each refresh asks for the next screenful."""
    reader = reader_of(request, event_id)
    progress, current = reader.progress, reader.progress.current
    ranks = bool(request.GET.get("show") == "standings" or progress.tournament.finished_at)
    rows: list[object] = [
        *(sheets.rows(progress) if ranks else progress.games_in(current) if current else [])
    ]
    size = FINAL_ON_A_SCREEN if progress.tournament.finished_at else ON_A_SCREEN
    page = Paginator(rows, size).get_page(request.GET.get("page"))
    context = reader.context(
        round=current,
        finished=progress.tournament.finished_at,
        heading=sheets.heading(progress) if ranks else "",
        page=page,
        following=page.number % page.paginator.num_pages + 1,
    )
    template = "tournaments/projector.html"
    return render_page_or_partial(request, template, f"{template}#screen", context)


@require_safe
def round_pdf(request: HttpRequest, event_id: str, number: int, kind: str) -> HttpResponse:
    reader = reader_of(request, event_id)
    shown = reader.round(number)
    made = sheets.round_pdf(reader.progress, shown, kind, _paper(request))
    response = attachment(made, f"{shown} {kind} {reader.event}", "pdf", "application/pdf")
    return paper.remember(response, request.GET)


@require_safe
def standings_pdf(request: HttpRequest, event_id: str) -> HttpResponse:
    reader = reader_of(request, event_id)
    made = sheets.standings_pdf(reader.progress, _paper(request))
    response = attachment(made, f"Standings {reader.event}", "pdf", "application/pdf")
    return paper.remember(response, request.GET)


@require_safe
def standings_csv(request: HttpRequest, event_id: str) -> HttpResponse:
    reader = reader_of(request, event_id)
    made = sheets.standings_csv(reader.progress)
    return attachment(made, f"Standings {reader.event}", "csv", "text/csv; charset=utf-8")


def _paper(request: HttpRequest) -> str:
    asked = request.GET.get("paper", "")
    return pdf.PAPERS[asked if asked in pdf.PAPERS else paper.usual(request)]
