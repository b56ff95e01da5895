"""A round's page, which is also the organiser's desk."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.core.refusals import shown_in
from builder.events.views.access import organiser_at
from builder.tournaments import limits, sections
from builder.tournaments.forms.results import ScoresForm
from builder.tournaments.forms.rounds import RoundForm, SeatForm
from builder.tournaments.models import Round
from builder.tournaments.services import annulment, results
from builder.tournaments.services.warnings import warnings
from builder.tournaments.views.access import Reader, reader_of
from builder.tournaments.wording import figure
from rules.engine.text import counted
from rules.models import Scenario


@require_safe
def round_page(request: HttpRequest, event_id: str, number: int | None = None) -> HttpResponse:
    reader = reader_of(request, event_id)
    shown = next(reversed(reader.rounds), None) if number is None else reader.round(number)
    return render_round(request, reader, shown)


@require_safe
def now(request: HttpRequest, event_id: str) -> HttpResponse:
    reader = reader_of(request, event_id)
    card = sections.now(reader.progress, reader.access)
    return render(request, "tournaments/now.html#card", {"section": card})


@require_safe
def clock(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    shown = reader_of(request, event_id).round(number)
    return render(request, "tournaments/clock.html", {"round": shown})


@require_POST
def enter_scores(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    """Takes every row that was filled in. A row that is refused stays filled in."""
    access = organiser_at(request, event_id)
    typed = {
        key.partition("-")[0]
        for key in request.POST
        if key.endswith(("-first", "-second")) and request.POST[key]
    }
    in_round = results.published_pairings(access.event).filter(round__number=number)
    pairings = [one for one in in_round if str(one.pk) in typed]
    refused = {}
    for pairing in pairings:
        form = ScoresForm(request.POST, prefix=str(pairing.pk))
        if form.is_valid():
            with shown_in(form):
                results.enter(access, pairing.pk, form.result(), form.cleaned_data["seen"])
        if form.errors:
            refused[pairing.pk] = form
    if saved := len(pairings) - len(refused):
        messages.success(request, f"{counted(saved, 'result')} saved.")
    if len(pairings) < len(typed):
        messages.error(request, results.REPAIRED)
    if not refused:
        return redirect("round", event_id, number) if in_round else redirect("rounds", event_id)
    messages.error(request, f"{counted(len(refused), 'result')} could not be saved: see below.")
    reader = Reader(access.event, access)
    return render_round(request, reader, reader.round(number), refused)


def render_round(
    request: HttpRequest,
    reader: Reader,
    shown: Round | None,
    refused: dict[int, ScoresForm] | None = None,
    **forms: Any,
) -> HttpResponse:
    progress = reader.progress
    games = progress.games_in(shown) if shown else []
    ranked = progress.standings if shown and progress.current and not shown.published_at else []
    so_far = {row.record.player: figure(row.record.points) for row in ranked}
    context = reader.context(
        round=shown,
        rows=[
            (game, (refused or {}).get(game.pairing.pk), [*map(so_far.get, game.played.players)])
            for game in games
        ],
        section=sections.now(progress, reader.access),
        progress=progress,
    )
    if reader.organises:
        context["annulled"] = annulment.games_at(reader.event)
    if reader.organises and not progress.tournament.finished_at:
        context |= _desk(reader, shown) | forms
    return render(request, "tournaments/round.html", context)


def _desk(reader: Reader, shown: Round | None) -> dict[str, Any]:
    progress, most = reader.progress, min(len(reader.progress.present), limits.CUT)
    desk: dict[str, Any] = {
        "desk": True,
        "is_last": shown is None or shown == progress.rounds[-1],
        "next_number": len(progress.rounds) + 1,
        "largest_cut": most,
        "usual_cut": 8 if most > 16 else 4 if most > 4 else 2,
    }
    if shown:
        games = progress.games_in(shown)
        choosable = progress.entered | {pk for game in games for pk in game.played.players}
        initial = {**vars(shown), "seen": shown.version, "format": shown.format_id}
        desk |= {
            "warnings": warnings(progress, shown),
            "reported": any(game.standing_reports for game in games),
            "to_enter": shown.published_at and any(game.state == "missing" for game in games),
            "has_choice": not shown.format_id and reader.event.formats.count() > 1,
            "scenarios": Scenario.objects.filter(ruleset=reader.event.ruleset_id),
            "round_form": RoundForm(event=reader.event, initial=initial),
            "seat_form": SeatForm(
                players=[progress.players[pk] for pk in choosable], initial=initial
            ),
        }
    return desk
