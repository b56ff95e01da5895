"""What the organiser does to the rounds."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.core import jobs
from builder.core.refusals import flashed, shown_in
from builder.events.services.access import EventAccess
from builder.events.views.access import organiser_at
from builder.tournaments.forms.rounds import OUT, PairForm, RoundForm, SeatForm
from builder.tournaments.services import pairing, placings, rounds, seating
from builder.tournaments.services.conflicts import OpenResults
from builder.tournaments.views.access import Reader
from builder.tournaments.views.rounds import render_round
from rules.engine.limits import Refused


@require_http_methods(["GET", "HEAD", "POST"])
def pair(request: HttpRequest, event_id: str) -> HttpResponse:
    """Its page names the results that are open, and asks whether to pair all the same."""
    access, sent = organiser_at(request, event_id), request.POST or request.GET
    form, reader = PairForm(sent), Reader(access.event, access)
    with flashed(request):
        if not form.is_valid() or ("cut" in sent and not form.cleaned_data["cut"]):
            raise Refused("Give the round, and the players in a cut, as whole numbers.")
        number, cut, anyway = (form.cleaned_data[name] for name in ("number", "cut", "anyway"))
        if request.method == "POST":
            try:
                with jobs.turn():
                    pairing.pair(access, number, cut=cut or 0, anyway=anyway)
            except OpenResults:
                return redirect(f"{request.path}?number={number}" + f"&cut={cut}" * bool(cut))
        elif games := reader.progress.open_games:
            context = reader.context(games=games, asked=form.cleaned_data)
            return render(request, "tournaments/open_results.html", context)
    return redirect("rounds", event_id)


@require_POST
def act(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    action, seen = request.POST.get("action", ""), request.POST.get("seen", "")
    with flashed(request):
        if action == "discard":
            rounds.discard(access, number, seen)
            messages.success(request, "The round is discarded.")
        elif action == "show-lists":
            rounds.show_lists(access, number)
        elif action in rounds.CLOCK_ACTIONS:
            rounds.set_clock(access, number, action, seen)
    return _back(access, number)


@require_POST
def describe(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    form = RoundForm(request.POST.copy(), event=access.event)
    if form.is_valid():
        with shown_in(form):
            seen = rounds.describe(access, number, **form.cleaned_data)
            if "publish" in request.POST:
                rounds.publish(access, number, seen)
            else:
                messages.success(request, "The round is saved.")
            return _back(access, number)
    return _again(request, access, number, round_form=form)


@require_POST
def seat(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    players = {str(one.pk): one for one in access.event.players.select_related("user")}
    form = SeatForm(request.POST.copy(), players=players.values())
    if form.is_valid():
        given = form.cleaned_data
        player, opponent = players[given["player"]], players.get(given["opponent"])
        with shown_in(form):
            if given["opponent"] == OUT:
                seating.unseat(access, number, given["seen"], player)
                done = f"{player} sits this round out."
            else:
                seating.seat(access, number, given["seen"], player, opponent, given["table"])
                done = f"{player} plays {opponent}." if opponent else f"{player} has a bye."
            messages.success(request, done)
            return _back(access, number)
    return _again(request, access, number, seat_form=form)


@require_POST
def finish(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    with flashed(request):
        if "reopen" in request.POST:
            placings.reopen(access)
        else:
            placings.finish(access)
            return redirect("standings", event_id)
    return redirect("rounds", event_id)


def _back(access: EventAccess, number: int) -> HttpResponse:
    found = access.event.rounds.filter(number=number).first()
    return redirect(found) if found else redirect("rounds", access.event.pk)


def _again(request: HttpRequest, access: EventAccess, number: int, **forms: Any) -> HttpResponse:
    """The round as it now is, with what was typed. Sending that again is then no longer stale."""
    reader, (form,) = Reader(access.event, access), forms.values()
    shown = next((one for one in reader.rounds if one.number == number), None)
    for error in form.non_field_errors():
        messages.error(request, error)
    if shown is None:
        return redirect("rounds", access.event.pk)
    form.data["seen"] = shown.version
    return render_round(request, reader, shown, **forms)
