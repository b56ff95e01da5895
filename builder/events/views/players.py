"""The organiser's page of players: entering them, check-in and the waiting list."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from builder.core.refusals import flashed, shown_in
from builder.events.forms.players import NamesForm, PlayerForm, UserForm
from builder.events.models import PlayerState
from builder.events.services import players
from builder.events.services.access import EventAccess
from builder.events.views.access import organiser_at
from rules.engine.text import counted, listed


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest, event_id: str) -> HttpResponse:
    access, data = organiser_at(request, event_id), request.POST or None
    by_username = "account" in request.POST
    user_form = UserForm(data if by_username else None, auto_id="user-%s")
    names_form = NamesForm(None if by_username else data)
    if (form := user_form if by_username else names_form).is_valid():
        with shown_in(form):
            _add(request, access, form.cleaned_data["name"], by_username=by_username)
            return redirect("add-player", event_id)
    everyone = access.event.players.select_related("user")
    playing = sorted(everyone.taking_part(), key=lambda one: str(one).casefold())
    context = {
        "event": access.event,
        "game": access.event.ruleset.game,
        "playing": playing,
        "present": sum(one.checked_in_at is not None for one in playing),
        "waiting": everyone.waiting(),
        "gone": everyone.filter(state__in=(PlayerState.WITHDRAWN, PlayerState.REMOVED)),
        "user_form": user_form,
        "names_form": names_form,
        "failed": form if form.errors else None,
    }
    return render(request, "events/check_in.html", context)


def _add(request: HttpRequest, access: EventAccess, text: str, *, by_username: bool) -> None:
    added, known = (
        ([players.admit(access, text)], []) if by_username else players.add_pasted(access, text)
    )
    if entered := sum(one.takes_part for one in added):
        messages.success(request, f"Entered {counted(entered, 'player')}.")
    if waiting := len(added) - entered:
        messages.warning(request, f"The event is full, so {counted(waiting, 'player')} must wait.")
    if known:
        names = [str(one) for one in known[:5]] + [f"{len(known) - 5} more"] * (len(known) > 5)
        messages.info(request, f"Already here, so not added twice: {listed(names)}.")


@require_POST
def player(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    access, form = organiser_at(request, event_id), request.POST
    found, back = (
        access.event.players.filter(pk=player_id).first(),
        reverse("add-player", args=[event_id]),
    )
    if found is None:
        messages.info(request, "That player has been taken off the event.")
    elif "dismiss" in form:
        with flashed(request, f"{found} is off the event."):
            players.dismiss(access, found)
    elif "place" in form:
        with flashed(request, f"{found} has a place."):
            players.give_place(access, found)
    elif "present" in form:
        with flashed(request):
            players.check_in(access, found, present=form["present"] == "true")
            back += f"#player-{found.pk}"
    else:
        with flashed(request, f"Saved for {found}."):
            players.allow_late(access, found, allowed=form.get("late") == "true")
        back = access.event.get_absolute_url()
    return redirect(back)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    found = get_object_or_404(access.event.players, pk=player_id)
    form = PlayerForm(request.POST or None, initial=vars(found))
    if not found.name:
        del form.fields["name"]
    if form.is_valid():
        with shown_in(form):
            players.describe(access, found, **form.cleaned_data)
            return redirect("add-player", event_id)
    context = {"form": form, "event": access.event, "player": found}
    return render(request, "events/player.html", context)
