"""The tournament's rules, and who is in its next round."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.core.refusals import flashed, shown_in
from builder.events.views.access import access_to, organiser_at
from builder.tournaments import sheets
from builder.tournaments.forms.rounds import FixedTableForm
from builder.tournaments.forms.rules import RulesForm
from builder.tournaments.services import entrants, rules
from builder.tournaments.views.access import Reader
from rules.engine.limits import Refused
from rules.engine.text import fold


@require_http_methods(["GET", "HEAD", "POST"])
def scoring(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    reader, data = Reader(access.event, access), request.POST.copy()
    form = RulesForm(data or None, tournament=reader.progress.tournament)
    if form.is_valid():
        with shown_in(form):
            rules.change(access, **form.values())
            messages.success(request, "The rules are saved.")
            return redirect("rounds", event_id)
        # The page now says what the rules are, so sending it again overwrites nothing unseen.
        data["seen"] = str(reader.progress.tournament.version)
    context = reader.context(form=form, scoring=sheets.scoring(reader.progress))
    return render(request, "tournaments/rules.html", context)


@require_safe
def field(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    reader = Reader(access.event, access)
    progress = reader.progress
    players = [one for one in progress.players.values() if one.takes_part]
    rows = [
        (one, progress.entrants.get(one.pk), one.pk in progress.present)
        for one in sorted(players, key=lambda one: fold(str(one)))
    ]
    return render(request, "tournaments/field.html", reader.context(rows=rows, progress=progress))


@require_POST
def entrant(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    access = access_to(request, event_id)
    player = get_object_or_404(access.event.players, pk=player_id)
    if "dropped" in request.POST:
        dropped = request.POST["dropped"] == "yes"
        with flashed(request, f"{player} is {'out of' if dropped else 'in'} the next round."):
            entrants.set_dropped(access, player, dropped)
    else:
        access.require_organiser()
        form = FixedTableForm(request.POST)
        with flashed(request, f"Saved for {player}."):
            if not form.is_valid():
                raise Refused("Give the table as a whole number.")
            entrants.fix_table(access, player, form.cleaned_data["table"])
    return redirect(reverse("field" if access.organises else "rounds", args=[event_id]))
