"""Games played, and what Play does."""

from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.visitors import owner_of, viewer_of
from builder.battles.services import battles, boards, sides
from builder.battles.services.access import battle_access, holds, played_by
from builder.battles.views.access import own_battle
from builder.core.pagination import page_of
from builder.listpage.pages import list_page_at


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _play(request, request.POST.get("a", ""))
    viewer = viewer_of(request)
    page = page_of(request, played_by(viewer))
    own = {side.pk for battle in page for side in battle.sides.all() if holds(viewer, side)}
    return render(request, "battles/index.html", {"page": page, "own_sides": own})


@require_http_methods(["GET", "HEAD", "POST"])
def resume(request: HttpRequest) -> HttpResponse:
    """Offers the game in progress with a list, as it began or as the list is now, or a new one."""
    address = request.GET.get("a", "")
    shown, viewer = list_page_at(request, address), viewer_of(request)
    evaluated, source = shown.evaluated, battles.source_of(shown.evaluated, address)
    if request.method == "POST":
        with transaction.atomic():
            shown.confirm()
            if "battle" not in request.POST:
                return redirect(battles.start_afresh(owner_of(request), evaluated, source))
            at = battle_access(viewer, request.POST["battle"])
            sides.set_list(at, at.own.number, evaluated, source)
        return redirect(at.battle)
    side = battles.in_progress(viewer, evaluated, source)
    context = {
        "evaluated": evaluated,
        "game": evaluated.ruleset and evaluated.ruleset.game,
        "battle": side and side.battle,
        "turn": side and boards.board_of(side.battle).turn,
        "edited": side and not battles.has_list(side, evaluated),
    }
    return render(request, "battles/resume.html", context)


@require_POST
def rematch(request: HttpRequest, battle_id: str) -> HttpResponse:
    own = own_battle(request, battle_id).own
    if (evaluated := boards.list_of(own)) is None:
        raise Http404
    return redirect(battles.start_afresh(owner_of(request), evaluated, own.source))


@require_POST
def delete(request: HttpRequest, battle_id: str) -> HttpResponse:
    battles.leave(own_battle(request, battle_id))
    return redirect("battles")


def _play(request: HttpRequest, address: str) -> HttpResponse:
    shown = list_page_at(request, address)
    evaluated, source = shown.evaluated, battles.source_of(shown.evaluated, address)
    side = battles.in_progress(viewer_of(request), evaluated, source)
    if side and side.battle.version:
        if not (battles.has_list(side, evaluated) and battles.is_recent(side.battle)):
            return redirect(f"{reverse('resume-battle')}?{urlencode({'a': address})}")
        messages.info(request, "Back to your game. To start afresh, choose Game, then New game.")
        return redirect(side.battle)
    with transaction.atomic():
        shown.confirm()
        return redirect(battles.start_afresh(owner_of(request), evaluated, source))
