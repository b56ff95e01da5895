import secrets
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.accounts.visitors import owner_of, viewer_of
from builder.battles import services
from builder.battles.models import Battle
from builder.core import outbox
from builder.core.htmx import HtmxRequest
from builder.core.outbox import Choice, Outcome, Question, Tap
from builder.core.pagination import page_of
from builder.listpage.glossary import asks_for_glossary, glossary_page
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
        shown = list_page_at(request, request.POST.get("a", ""))
        battle = services.under_way(viewer_of(request), shown.evaluated)
        if battle and services.latest(battle):
            messages.info(request, "Back to your game. Choose New game to start afresh.")
        with transaction.atomic():
            shown.confirm()
            return redirect(battle or services.start(owner_of(request), shown.evaluated))
    page = page_of(request, services.owned(viewer_of(request)).select_related("ruleset__game"))
    return render(request, "battles/index.html", {"page": page})


@require_safe
@never_cache
def table(request: HtmxRequest, battle_id: str) -> HttpResponse:
    try:
        battle = own_battle(request, battle_id)
    except Http404:
        return outbox.not_found(request, "game")
    if asks_for_glossary(request):
        return glossary_page(request, services.list_of(battle))
    if request.htmx and "tool" not in request.GET:
        return Outcome().reply(render_to_string("battles/board.html", _board(battle)))
    evaluated = services.list_of(battle)
    if "tool" in request.GET:
        last = services.latest(battle)
        return tool_page(request, evaluated, last.state if last else None)
    context = {
        **_board(battle),
        "unchecked": evaluated.roster.snapshot is not None,
        "key": secrets.token_hex(8),
        "calculators": evaluated.evaluation.calculators(),
        "reminders": evaluated.evaluation.reminders(),
        "terms": evaluated.evaluation.glossary(),
    }
    return render(request, "battles/page.html", context)


@require_POST
def tap(request: HtmxRequest, battle_id: str) -> HttpResponse:
    try:
        battle = own_battle(request, battle_id)
    except Http404:
        return outbox.not_found(request, "game")
    try:
        outcome = Outcome(_perform(battle, Tap.of(request)))
    except services.UnseenMoves as error:
        anyway = {"op": "undo", "revision": str(services.newest_id(battle))}
        choices = (Choice("Undo that", anyway), Choice("Leave it"))
        outcome = Outcome.conflict(Question(str(error), choices=choices))
    except Refused as error:
        outcome = Outcome.refusal(error)
    if not request.htmx:
        return outcome.page(request, battle.get_absolute_url())
    # The board itself says what was done, so only a refusal needs a notice.
    board = render_to_string("battles/board.html", {**_board(battle), "notice": outcome.notice})
    return (Outcome() if outcome.status == 200 else outcome).reply(board)


@require_POST
def rematch(request: HttpRequest, battle_id: str) -> HttpResponse:
    evaluated = services.list_of(own_battle(request, battle_id))
    return redirect(services.start(owner_of(request), evaluated))


@require_POST
def delete(request: HttpRequest, battle_id: str) -> HttpResponse:
    own_battle(request, battle_id).delete()
    return redirect("battles")


def _perform(battle: Battle, sent: Tap) -> str:
    form, sender = sent.data, (sent.key, sent.tab)
    card, step = form.get("card", ""), form.get("step", "")
    match form.get("op"):
        case "undo":
            return services.undo(battle, *sender, sent.revision)
        case "next":
            return services.advance(battle, *sender, sent.revision, form.get("stage", ""))
        case "act":
            action = form.get("action", "")
            return services.make_move(battle, lambda play: play.act(card, action), *sender)
        case "mark" if WHOLE_NUMBER.fullmatch(step):
            track = form.get("track", "")
            return services.make_move(battle, lambda p: p.mark(card, track, int(step)), *sender)
    raise Refused("That is not a move that table mode knows.")


def _board(battle: Battle) -> dict[str, Any]:
    # Read first, so that the page never claims to have seen a move that it does not show.
    revision = services.newest_id(battle)
    last = services.latest(battle)
    play = services.play_of(battle, last)
    units = [
        _unit(card, play.status(card), tuple(play.left(card, track) for track in card.tracks))
        for card in play.cards.values()
    ]
    return {
        "battle": battle,
        "base": battle.get_absolute_url(),
        "game": battle.ruleset and battle.ruleset.game,
        "play": play,
        "score": play.score(),
        "panels": list(play.panels()),
        "units": units,
        "last": last,
        "revision": revision,
    }


@lru_cache(maxsize=2_000)
def _unit(card: Card, status: Status, left: tuple[int, ...]) -> SafeString:
    """A tap changes one unit, so the others need no rendering."""
    context = {"card": card, "status": status, "tracks": list(zip(card.tracks, left, strict=True))}
    return render_to_string("battles/unit.html", context)
