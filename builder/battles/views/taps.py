"""Moves from the outbox, and from the board's forms without JavaScript."""

import json
import secrets
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap

from builder.accounts.viewer import digest
from builder.accounts.visitors import owner_of
from builder.battles.services import blank_boards, log, moves, sent_moves
from builder.battles.services.access import BattleAccess, Finished
from builder.battles.views.access import own_battle
from builder.core import outbox
from builder.core.allowances import UsedUp
from builder.core.htmx import HtmxRequest
from builder.core.outbox import HELD, Outcome, Question, Tap
from rules.engine.limits import Refused, TooLarge

ENDED = "This game has ended. Reopen it to add these moves, or discard them."


@require_POST
def tap(request: HtmxRequest, battle_id: str) -> HttpResponse:
    try:
        if request.POST.get("op") == "start":
            return _reply(_start(request, battle_id))
        return answer(request, own_battle(request, battle_id))
    except Http404:
        return outbox.not_found(request, "game")


def answer(request: HtmxRequest, at: BattleAccess) -> HttpResponse:
    sent, back = Tap.of(request), at.battle.get_absolute_url()
    try:
        move = moves.record(at, sent_moves.parse(_move(sent)))
    except Refused as error:
        if not request.htmx:
            return Outcome.refusal(error).page(request, back)
        return _reply(_not_taken(error, at, sent))
    if not request.htmx:
        return Outcome().page(request, back + _anchor(sent))
    done = Outcome(stored=json.dumps(log.data_of(move)))
    return _reply(done if "move" in sent.data else replace(done, notice=move.summary))


def _start(request: HtmxRequest, battle_id: str) -> Outcome:
    try:
        blank_boards.start(owner_of(request), battle_id, request.POST.get("list", ""))
    except Refused as error:
        # The game's moves are queued behind this, and must not be sent without it.
        return Outcome(str(error), HELD)
    return Outcome()


def _not_taken(error: Refused, at: BattleAccess, sent: Tap) -> Outcome:
    """The phone has shown the move as made, so it waits there or stays as a question."""
    if isinstance(error, Finished | TooLarge | UsedUp):
        return Outcome(ENDED if isinstance(error, Finished) else str(error), HELD)
    values = [("Game", at.battle.name), ("Move", sent.data.get("said", "")[:300])]
    return Outcome.conflict(Question(str(error), [pair for pair in values if pair[1]]))


def _reply(outcome: Outcome) -> HttpResponse:
    return reswap(outcome.reply(""), "none")


def _anchor(sent: Tap) -> str:
    place = sent.data.get("at", "")
    return f"#{place}" if place.isascii() and place.replace("-", "").isalnum() else ""


def _move(sent: Tap) -> Any:
    form = sent.data
    move: dict[str, Any] = {
        "id": digest(sent.key or secrets.token_hex()),
        "side": form.get("side"),
    }
    match form.get("op"):
        case "move":
            return form.get("move", "")
        case "change":
            change = {name: form.get(name) for name in ("unit", "counter", "how", "value")}
            return move | {"changes": [change]}
        case "act" if "unit" in form:
            given = {
                key: value for key, value in form.items() if key.startswith("input.") and value
            }
            inputs = {key.removeprefix("input."): value for key, value in given.items()}
            return move | {"unit": form["unit"], "action": form.get("action"), "inputs": inputs}
        case "advance":
            return move | {"stage": form.get("stage")}
        case "undo" if "undoes" in form:
            return move | {"undoes": form["undoes"]}
        # The rest are taps that a page of release 0.1 left in the outbox.
        case "mark":
            change = {"unit": form.get("card"), "counter": form.get("track"), "how": "add"}
            return move | {"changes": [change | {"value": form.get("step")}]}
        case "next" | "undo" | "act":
            what = {"next": "Next turn", "undo": "Undo"}.get(form["op"], "An action")
            raise Refused(f"“{what}” was tapped on an older page. Reload, and tap it again.")
    raise Refused("That is not a move that table mode knows.")
