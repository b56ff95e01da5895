"""What a device fetches to keep something. static/js/offline/keeper.js follows these plans."""

from dataclasses import dataclass
from typing import Literal

from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.urls import resolve, reverse

from builder.accounts.viewer import digest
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


def plan_for(request: HttpRequest, path: str) -> Plan:
    found = resolve(path)
    match found.url_name:
        case "offline":
            return Plan("home", "On this device", _stamp(request), (path,))
        case "editor":
            return _list(request, found.kwargs["list_id"])
    raise Http404


def _list(request: HttpRequest, list_id: str) -> Plan:
    item = own_list(request, list_id)
    editor, sheet = item.get_absolute_url(), reverse("sheet", args=[item.pk])
    card = render_to_string("offline/list_card.html", {"item": item})
    return Plan(
        "list",
        item.name,
        _stamp(request, item.head, item.grouping, item.binned_at, card),
        (editor, sheet, f"{editor}?glossary=all", f"{sheet}?glossary=all"),
        (f"{sheet}?as=pdf",),
        card,
    )


def _stamp(request: HttpRequest, *facts: object) -> str:
    """Pages also show who is signed in, and their forms hold a token that signing in replaces."""
    return digest(repr((request.user.pk, request.META.get("CSRF_COOKIE"), facts)))[:16]
