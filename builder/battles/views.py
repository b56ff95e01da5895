import secrets
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.accounts.visitors import owner_of, viewer_of
from builder.battles import services
from builder.battles.models import Battle
from builder.core.forms import sent_form, tap_key
from builder.core.htmx import HtmxRequest
from builder.core.pagination import page_of
from builder.listpage.pages import list_page_at, tool_page
from builder.lists.fields import WHOLE_NUMBER
from rules.engine.limits import Refused
from rules.engine.play import Status
from rules.engine.sheet import Card


def own_battle(request: HttpRequest, battle_id: str) -> Battle:
    found = services.owned(viewer_of(request)).select_related("ruleset__game")
    return get_object_or_404(found, pk=battle_id)


@require_http_methods(["GET", "HEAD", "POST"])
def battles(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        evaluated = list_page_at(request, request.POST.get("a", "")).evaluated
        battle = services.under_way(viewer_of(request), evaluated)
        if battle and services.latest(battle):
            messages.info(request, "Back to your game. Choose New game to start afresh.")
        return redirect(battle or services.start(owner_of(request), evaluated))
    page = page_of(request, services.owned(viewer_of(request)).select_related("ruleset__game"))
    return render(request, "battles/index.html", {"page": page})


@require_safe
def table(request: HtmxRequest, battle_id: str) -> HttpResponse:
    battle = own_battle(request, battle_id)
    evaluated = services.list_of(battle)
    if "tool" in request.GET:
        return tool_page(request, evaluated)
    context = {
        **_board(battle),
        "calculators": evaluated.evaluation.calculators(),
        "reminders": evaluated.evaluation.reminders(),
    }
    response = render(request, "battles/page.html", context)
    response["Cache-Control"] = "no-store"
    return response


@require_POST
def tap(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle, refused = own_battle(request, battle_id), False
    try:
        notice = _perform(battle, sent_form(request))
    except Refused as refusal:
        notice, refused = str(refusal), True
    if "HX-Request" not in request.headers:
        (messages.error if refused else messages.success)(request, notice)
        return redirect(battle)
    context = {**_board(battle), "notice": notice, "refused": refused}
    return render(request, "battles/board.html", context, status=422 if refused else 200)


@require_POST
def rematch(request: HttpRequest, battle_id: str) -> HttpResponse:
    evaluated = services.list_of(own_battle(request, battle_id))
    return redirect(services.start(owner_of(request), evaluated))


@require_POST
def delete(request: HttpRequest, battle_id: str) -> HttpResponse:
    own_battle(request, battle_id).delete()
    return redirect("battles")


def _perform(battle: Battle, form: Mapping[str, str]) -> str:
    key, card, step = tap_key(form), form.get("card", ""), form.get("step", "")
    match form.get("op"):
        case "undo":
            return services.undo(battle, key)
        case "next":
            return services.make_move(battle, lambda play: play.advance(), key)
        case "act":
            return services.make_move(battle, lambda p: p.act(card, form.get("action", "")), key)
        case "mark" if WHOLE_NUMBER.fullmatch(step):
            track = form.get("track", "")
            return services.make_move(battle, lambda play: play.mark(card, track, int(step)), key)
    raise Refused("That is not a move that table mode knows.")


def _board(battle: Battle) -> dict[str, Any]:
    last = services.latest(battle)
    play = services.play_of(battle, last)
    units = [
        _unit(card, play.status(card), tuple(play.left(card, track) for track in card.tracks))
        for card in play.cards.values()
    ]
    return {
        "battle": battle,
        "base": battle.get_absolute_url(),
        "game": battle.ruleset.game,
        "play": play,
        "score": play.score(),
        "units": units,
        "last": last,
        "key": secrets.token_hex(8),
    }


@lru_cache(maxsize=2_000)
def _unit(card: Card, status: Status, left: tuple[int, ...]) -> SafeString:
    """A tap changes one unit, so the others need no rendering."""
    context = {"card": card, "status": status, "tracks": list(zip(card.tracks, left, strict=True))}
    return render_to_string("battles/unit.html", context)
