"""Joining a battle, and choosing a side's player and list."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.visitors import owner_of, viewer_of
from builder.battles.forms import KEEP, SideForm
from builder.battles.services import battles, sides
from builder.battles.services.access import BattleAccess, played_by
from builder.battles.views.access import own_battle
from builder.core.errors import Gone
from builder.core.refusals import flashed, shown_in


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    free, viewer = sides.invited(token), viewer_of(request)
    battle = free.battle
    if played_by(viewer).filter(pk=battle.pk).exists():
        return redirect(battle)
    if free.held or battle.finished_at:
        why = "It has ended." if battle.finished_at else "Someone has joined it already."
        raise Gone("This game cannot be joined", f"{why} If that was you, use the same browser.")
    # The cookie comes first, so that a second press is known as the same visitor.
    viewer, both = owner_of(request), list(battle.sides.select_related("ruleset__game"))
    form = SideForm(request, free, sides.game_of(both), free.player or battles.player_name(viewer))
    if form.is_valid():
        with shown_in(form), transaction.atomic():
            _set_up(sides.join(viewer, token), free.number, form)
            return redirect(battle)
    host = both[1 - free.number]
    context = {"form": form, "battle": battle, "side": free, "host": host}
    context["game"] = host.ruleset and host.ruleset.game
    return render(request, "battles/join.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def side(request: HttpRequest, battle_id: str, number: int) -> HttpResponse:
    at = own_battle(request, battle_id)
    if number > 1 or not at.runs(at.sides[number]):
        raise Http404
    chosen = at.sides[number]
    form = SideForm(request, chosen, sides.game_of(at.sides), chosen.player)
    if form.is_valid():
        with shown_in(form), transaction.atomic():
            _set_up(at, number, form)
            return redirect(at.battle)
    return render(request, "battles/join.html", {"form": form, "battle": at.battle, "side": chosen})


@require_POST
def guest(request: HttpRequest, battle_id: str) -> HttpResponse:
    at = own_battle(request, battle_id)
    with flashed(request):
        if "remove" in request.POST:
            sides.remove_guest(at, request.POST["remove"])
        else:
            sides.allow_both_sides(at, request.POST.get("both") == "yes")
    return redirect(f"{at.battle.get_absolute_url()}#game")


def _set_up(at: BattleAccess, number: int, form: SideForm) -> None:
    address, page = form.cleaned_data["address"], form.cleaned_data["page"]
    if page:
        page.confirm()
        sides.set_list(at, number, page.evaluated, battles.source_of(page.evaluated, address))
    elif address != KEEP:
        sides.set_list(at, number, None)
    sides.set_player(at, number, form.cleaned_data["player"])
