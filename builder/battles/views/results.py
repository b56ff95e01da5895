"""Ending a battle, and its report."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.battles.forms import ResultForm
from builder.battles.models import Battle
from builder.battles.services import boards, log, results
from builder.battles.services.access import with_sides
from builder.battles.viewmodel import side_views
from builder.battles.views.access import own_battle
from builder.battles.views.board import terms_of
from builder.core.htmx import HtmxRequest
from builder.core.refusals import flashed
from builder.games.terms import term_page


@require_POST
def result(request: HtmxRequest, battle_id: str) -> HttpResponse:
    at, form = own_battle(request, battle_id), ResultForm(request.POST)
    if form.is_valid():
        with flashed(request):
            results.confirm(at, form.result())
    else:
        messages.error(request, "Give each side's score as a number, and choose who won.")
    return redirect(f"{at.battle.get_absolute_url()}#game")


@require_POST
def reopen(request: HtmxRequest, battle_id: str) -> HttpResponse:
    at = own_battle(request, battle_id)
    results.reopen(at)
    return redirect(at.battle)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HtmxRequest, battle_id: str) -> HttpResponse:
    at = own_battle(request, battle_id)
    if request.method == "POST":
        with flashed(request):
            results.share_report(at, request.POST.get("shared") == "yes")
        return redirect("battle-report", battle_id)
    return _report(request, at.battle, playing=True)


@require_safe
def shared_report(request: HtmxRequest, token: str) -> HttpResponse:
    response = _report(request, get_object_or_404(with_sides(), report_token=token), playing=False)
    response["X-Robots-Tag"] = "noindex"
    return response


def _report(request: HtmxRequest, battle: Battle, *, playing: bool) -> HttpResponse:
    sides, moves = list(battle.sides.all()), list(battle.moves.all())
    if "term" in request.GET:
        return term_page(request, terms_of(sides))
    board = boards.board_from(sides, moves)
    lines = log.lines(moves, sides, len(board.phases))
    context = {
        "battle": battle,
        "playing": playing,
        "game": next((side.ruleset.game for side in sides if side.ruleset), None),
        "board": board,
        "sides": side_views(sides, board, (False, False), (False, False)),
        "result": results.result_of(battle),
        "lines": [one for one in lines if not (one.undone or one.move.undoes or one.move.stage)],
    }
    return render(request, "battles/report.html", context)
