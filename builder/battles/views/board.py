"""The board of a battle, the blank board of a list, and polling."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from builder.accounts.viewer import digest
from builder.accounts.visitors import owner_of
from builder.battles.models import Battle, Move, Side
from builder.battles.services import battles, blank_boards, boards, log, results, storage
from builder.battles.services.access import BattleAccess, battle_access
from builder.battles.viewmodel import side_views
from builder.battles.views import taps
from builder.battles.views.access import own_battle
from builder.core import outbox
from builder.core.htmx import HtmxRequest
from builder.games.terms import term_page
from builder.listpage.glossary import asks_for_glossary, glossary_page
from builder.listpage.pages import list_page_at, tool_page
from rules.engine.profile import Term


@require_safe
def table(request: HtmxRequest, battle_id: str) -> HttpResponse:
    try:
        at = own_battle(request, battle_id)
    except Http404:
        return outbox.not_found(request, "game")
    if "term" in request.GET:
        return term_page(request, terms_of(at.sides))
    if "tool" in request.GET or asks_for_glossary(request):
        return _aid(request, at)
    if request.htmx:
        # Only a page of release 0.1 asks for this.
        return HttpResponseClientRefresh()
    context = _context(at, list(at.battle.moves.all()))
    base = at.battle.get_absolute_url()
    return render(
        request, "battles/page.html", {**context, "base": base, "post_to": f"{base}edit/"}
    )


@require_http_methods(["GET", "HEAD", "POST"])
def blank(request: HtmxRequest, address: str) -> HttpResponse:
    """Stores nothing until the first move, which a script can make with no network."""
    address = f"/{address}"
    shown, viewer = list_page_at(request, address), owner_of(request)
    evaluated, source = shown.evaluated, battles.source_of(shown.evaluated, address)
    if "term" in request.GET or "tool" in request.GET:
        return (tool_page if "tool" in request.GET else glossary_page)(request, evaluated)
    if request.method == "POST":
        with transaction.atomic():
            shown.confirm()
            battle = battles.start_afresh(viewer, evaluated, source)
        if "do" not in request.POST:
            return redirect(battle)
        return taps.answer(request, battle_access(viewer, battle.pk))
    own = Side(number=0, player=battles.player_name(viewer, evaluated), **viewer.ownership)
    storage.put_list(own, evaluated, source)
    at = BattleAccess(viewer, Battle(id="", name=evaluated.title), [own, Side(number=1)])
    context, sealed = _context(at, []), blank_boards.seal(evaluated, source)
    context["data"]["sealed"] = sealed
    context |= {"blank": True, "base": request.path, "post_to": request.path}
    return render(request, "battles/page.html", context)


@require_safe
@never_cache
def poll(request: HttpRequest, battle_id: str) -> HttpResponse:
    sent = request.GET.get("after", "")
    after = int(sent) if sent.isdecimal() and len(sent) < 10 else -1
    # “Nothing new” tells nobody anything, so it is said before the session is read.
    if Battle.objects.filter(pk=battle_id, version=after).exists():
        return HttpResponse(status=204)
    return JsonResponse(log.news(own_battle(request, battle_id).battle, after))


def terms_of(sides: Sequence[Side]) -> tuple[Term, ...]:
    lists = filter(None, map(boards.list_of, sides))
    return tuple({t.key: t for one in lists for t in one.evaluation.glossary()}.values())


def _aid(request: HtmxRequest, at: BattleAccess) -> HttpResponse:
    side = next((one for one in at.sides if str(one.number) == request.GET.get("side")), at.own)
    if (evaluated := boards.list_of(side)) is None:
        raise Http404
    if "tool" not in request.GET:
        return glossary_page(request, evaluated)
    return tool_page(request, evaluated, boards.board_of(at.battle).sides[side.number])


def _context(at: BattleAccess, moves: list[Move]) -> dict[str, Any]:
    battle, board = at.battle, boards.board_from(at.sides, moves)
    editable = [at.may_change(side) and not battle.finished_at for side in at.sides]
    lines = log.lines(moves, at.sides, len(board.phases))
    mine = [line.move for line in lines if line.move.by == at.own.number and not line.undone]
    evaluated = boards.list_of(at.own) or boards.list_of(at.sides[1 - at.own.number])
    return {
        "at": at,
        "battle": battle,
        "game": evaluated and evaluated.ruleset and evaluated.ruleset.game,
        "board": board,
        "sides": side_views(at.sides, board, editable, [at.runs(side) for side in at.sides]),
        "lines": lines[::-1],
        "undoable": [None, *(number for number in (0, 1) if editable[number])],
        "last": next((move for move in reversed(mine) if not move.undoes), None),
        "result": results.proposed(battle, at.sides),
        "unchecked": evaluated and evaluated.roster.snapshot is not None,
        "calculators": evaluated.evaluation.calculators() if evaluated and at.own.document else (),
        "reminders": evaluated.evaluation.reminders() if evaluated else (),
        "terms": sorted(terms_of(at.sides), key=lambda term: term.group),
        "key": secrets.token_hex(8),
        "data": {
            "id": battle.pk,
            "name": battle.name,
            "source": at.own.source and digest(at.own.source)[:16],
            "list": digest(repr(at.own.document))[:16],
            "version": battle.version,
            "setup": battle.setup,
            "finished": bool(battle.finished_at),
            "own": at.own.number,
            "editable": editable,
            "players": [str(side) for side in at.sides],
            "layouts": [boards.packed_layout(side) for side in at.sides],
            "starts": [side.start for side in at.sides],
            "moves": [log.data_of(move) for move in moves],
        },
    }
