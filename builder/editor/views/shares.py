from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.clubs.services import library
from builder.core.refusals import flashed
from builder.exports import discord
from builder.lists import shares
from builder.lists.access import own_list
from builder.lists.evaluation import evaluate_list


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, list_id: str) -> HttpResponse:
    fleet_list = own_list(request, list_id)
    if request.method == "POST":
        with flashed(request):
            shares.create(
                fleet_list, fixed="fixed" in request.POST, with_notes="notes" in request.POST
            )
        return redirect("share", list_id)
    evaluated = evaluate_list(fleet_list).without_notes()
    context = {
        "evaluated": evaluated,
        "verdict": evaluated.verdict,
        "game": evaluated.ruleset and evaluated.ruleset.game,
        "discord": discord.messages(evaluated),
        "fleet_list": fleet_list,
        "links": shares.links(fleet_list).reverse(),
        "clubs": library.clubs_for(fleet_list),
    }
    return render(request, "editor/share.html", context)


@require_POST
def revoke(request: HttpRequest, list_id: str, share_id: int) -> HttpResponse:
    shares.revoke(get_object_or_404(own_list(request, list_id).shares, pk=share_id))
    messages.success(request, "The link is revoked, along with the QR codes printed from it.")
    return redirect("share", list_id)
