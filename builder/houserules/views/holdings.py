"""The pages on which a player gives a game to a club, or deletes a version of it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from builder.clubs.services.members import memberships
from builder.core.refusals import flashed, shown_in
from builder.houserules.services import drafts, holdings
from builder.houserules.views.access import player_of


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def give(request: HttpRequest, ruleset_id: int) -> HttpResponse:
    player = player_of(request)
    ruleset = get_object_or_404(drafts.owned(player), pk=ruleset_id)
    clubs = {one.club_id: one for one in memberships(player.user) if one.organises}
    form = forms.Form(request.POST if request.method == "POST" else None)
    form.fields["club"] = forms.ChoiceField(choices=[(k, m.club.name) for k, m in clubs.items()])
    if form.is_valid():
        member = clubs[form.cleaned_data["club"]]
        with shown_in(form):
            holdings.give(player, ruleset, member)
            messages.success(request, f"{ruleset.name} now belongs to {member.club}.")
            return redirect("house-rules", member.club_id)
    context = {"member": player, "ruleset": ruleset, "form": form, "clubs": clubs}
    return render(request, "houserules/give.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, ruleset_id: int) -> HttpResponse:
    player = player_of(request)
    ruleset = get_object_or_404(drafts.owned(player), pk=ruleset_id)
    if request.method == "POST":
        with flashed(request, f"Deleted {ruleset}."):
            holdings.delete(player, ruleset)
        return redirect("house-rules", player.club_id)
    return render(request, "houserules/delete.html", {"member": player, "ruleset": ruleset})
