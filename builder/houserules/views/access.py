"""Who is acting. An empty `club_id` in an address stands for the player's own games."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from builder.accounts.visitors import viewer_of
from builder.clubs.views.access import member_of
from builder.houserules import owners
from builder.houserules.owners import Author, Player
from builder.houserules.services import drafts
from rules import store
from rules.models import RuleSet

View = Callable[..., HttpResponse]


def invites_visitors(view: View) -> View:
    """A visitor who asks for games of their own signs up first, and is brought back."""

    @wraps(view)
    def guarded(request: HttpRequest, club_id: str, **arguments: Any) -> HttpResponse:
        if not club_id and request.user.is_anonymous:
            return redirect_to_login(request.path, "account_signup")
        return view(request, club_id, **arguments)

    return guarded


def player_of(request: HttpRequest) -> Player:
    if (user := viewer_of(request).user) is None:
        raise Http404
    return Player(user)


def reader_of(request: HttpRequest, club_id: str) -> Author:
    return member_of(request, club_id) if club_id else player_of(request)


def author_of(request: HttpRequest, club_id: str) -> Author:
    author = reader_of(request, club_id)
    owners.require_editor(author)
    return author


def any_draft_of(request: HttpRequest, club_id: str, ruleset_id: int) -> tuple[Author, RuleSet]:
    member = author_of(request, club_id)
    return member, get_object_or_404(drafts.owned(member), pk=ruleset_id, published_at=None)


def draft_of(request: HttpRequest, club_id: str, ruleset_id: int) -> tuple[Author, RuleSet]:
    """A draft that forms can edit."""
    member, draft = any_draft_of(request, club_id, ruleset_id)
    store.require_rows(draft)
    return member, draft


def game_draft_of(request: HttpRequest, club_id: str, ruleset_id: int) -> tuple[Author, RuleSet]:
    """A draft of a whole game, and not of house rules for one."""
    member, draft = any_draft_of(request, club_id, ruleset_id)
    if not drafts.is_own_game(draft):
        raise Http404
    return member, draft
