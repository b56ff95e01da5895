"""What a device fetches to keep something. static/js/offline/keeper.js follows these plans."""

from dataclasses import dataclass
from typing import Literal

from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.urls import resolve, reverse

from builder.accounts.viewer import digest
from builder.accounts.visitors import viewer_of
from builder.battles.services import boards
from builder.battles.services.access import battle_access
from builder.games.emblems import emblem_for
from builder.lists.access import own_list


@dataclass(frozen=True)
class Plan:
    kind: Literal["home", "list", "battle"]
    title: str
    #: Changes when the pages must be fetched again.
    stamp: str
    pages: tuple[str, ...]
    #: Kept too if the server will make them.
    extras: tuple[str, ...] = ()
    #: What stands for it on the offline home, as HTML.
    card: str = ""
    #: Which of the extras is a list's blank board.
    play: str = ""


def plan_for(request: HttpRequest, path: str) -> Plan:
    found = resolve(path)
    match found.url_name:
        case "offline":
            return Plan("home", "On this device", _stamp(request), (path,))
        case "editor":
            return _list(request, found.kwargs["list_id"])
        case "battle":
            return _battle(request, found.kwargs["battle_id"])
    raise Http404


def _list(request: HttpRequest, list_id: str) -> Plan:
    item = own_list(request, list_id)
    editor, sheet = item.get_absolute_url(), reverse("sheet", args=[item.pk])
    play = reverse("blank-board", args=[editor.removeprefix("/")])
    card = render_to_string("offline/list_card.html", {"item": item, "play": play})
    return Plan(
        "list",
        item.name,
        _stamp(request, item.head, item.grouping, item.binned_at, card),
        (editor, sheet, f"{editor}?glossary=all", f"{sheet}?glossary=all"),
        (f"{sheet}?as=pdf", play),
        card,
        play,
    )


def _battle(request: HttpRequest, battle_id: str) -> Plan:
    at = battle_access(viewer_of(request), battle_id)
    battle, opponent = at.battle, at.sides[1 - at.own.number]
    game = next((side.ruleset.game for side in at.sides if side.ruleset), None)
    evaluated = boards.list_of(at.own) or boards.list_of(opponent)
    emblem = evaluated.emblem if evaluated else emblem_for("", "")
    context = {"at": at, "opponent": opponent, "game": game, "emblem": emblem}
    card = render_to_string("offline/battle_card.html", context)
    stamp = _stamp(request, battle.version)
    return Plan("battle", battle.name, stamp, (battle.get_absolute_url(),), card=card)


def _stamp(request: HttpRequest, *facts: object) -> str:
    """Pages also show who is signed in, and their forms hold a token that signing in replaces."""
    return digest(repr((request.user.pk, request.META.get("CSRF_COOKIE"), facts)))[:16]
