"""One game's page: the lists, the battle and the result."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.core.refusals import flashed, shown_in
from builder.events.services.access import EventAccess
from builder.events.views.access import access_to
from builder.tournaments.engine.scoring import Result
from builder.tournaments.forms.results import ResultForm
from builder.tournaments.services import battles, choices, results
from builder.tournaments.services.games import ReportedGame, game_of
from builder.tournaments.views.access import Reader
from builder.tournaments.wording import figure


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, event_id: str, pairing_id: int) -> HttpResponse:
    access = access_to(request, event_id)
    pairing = results.published_pairings(access.event).filter(pk=pairing_id).first()
    if pairing is None or pairing.second is None:
        messages.error(request, results.REPAIRED)
        return redirect("rounds", event_id)
    side = pairing.side_of(access.player)
    if side is None and not access.organises:
        raise Http404
    as_organiser = access.organises and (side is None or request.GET.get("as") == "organiser")
    data = request.POST.copy() if request.method == "POST" else None
    form = ResultForm(data, players=pairing.players, cut=bool(pairing.round.slots))
    if form.is_valid():
        with shown_in(form):
            seen = form.cleaned_data["seen"]
            if as_organiser:
                result = None if "clear" in request.POST else form.result()
                results.enter(access, pairing_id, result, seen)
                messages.success(request, f"Table {pairing.table}: {game_of(pairing).summary}.")
                return redirect(pairing.round)
            results.report(access, pairing_id, form.result(), seen)
            return redirect(pairing)
    shown = game_of(pairing)
    if data is None:
        own = shown.standing_reports.get(side)
        form.initial = _filled(own.result if own else shown.result) | {"seen": shown.last_report}
    else:
        data["seen"] = str(shown.last_report)
    context = Reader(access.event, access).context(
        shown=shown, pairing=pairing, round=pairing.round, form=form, as_organiser=as_organiser
    )
    context["lists"] = choices.known(access, pairing)
    context["choosing"] = not shown.standing_reports and any(
        one.options for one in context["lists"]
    )
    if side is not None:
        context |= _as_player(access, shown, side)
    return render(request, "tournaments/game.html", context)


@require_POST
def choose(request: HttpRequest, event_id: str, pairing_id: int) -> HttpResponse:
    access, chosen = access_to(request, event_id), request.POST.get("submission", "")
    with flashed(request):
        choices.choose(access, pairing_id, int(chosen[:18]) if chosen.isdecimal() else 0)
    return redirect("pairing", event_id, pairing_id)


@require_POST
def battle(request: HttpRequest, event_id: str, pairing_id: int) -> HttpResponse:
    access = access_to(request, event_id)
    with flashed(request):
        return redirect(battles.start(access, pairing_id))
    return redirect("pairing", event_id, pairing_id)


def _filled(result: Result | None) -> dict[str, Any]:
    if result is None:
        return {}
    if result.forfeited:
        return {"outcome": result.outcome}
    first, second = map(figure, result.scores)
    by_score = result == Result.by_score(*result.scores)
    return {"first": first, "second": second, "outcome": "" if by_score else result.outcome}


def _as_player(access: EventAccess, shown: ReportedGame, side: int) -> dict[str, Any]:
    own, theirs = shown.standing_reports.get(side), shown.standing_reports.get(1 - side)
    at_table = battles.result_at_table(shown.pairing.battle)
    offers = {
        "Agree": theirs and theirs.result,
        "Report the battle's result": at_table,
    }
    return {
        "plays": True,
        "own": own,
        "obstacle": results.obstacle(access.event, shown),
        "offers": [
            (label, result, _filled(result))
            for label, result in offers.items()
            if result and not (own and own.result == result)
        ],
    }
