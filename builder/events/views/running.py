"""The event's page, and what its organiser does there."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.accounts.viewer import Viewer
from builder.clubs.views.access import member_of
from builder.config.paging import page_of
from builder.config.refusals import flashed, shown_in
from builder.events.forms import EnterForm
from builder.events.services import organising, reports, submitting
from builder.events.views.access import organiser_at, seat_at
from builder.exports import pdf
from builder.lists.services import shelf
from builder.lists.services.opening import heads, open_file, open_list
from builder.lists.views.reading import attachment


@require_safe
def events(request: HttpRequest, club_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    page = page_of(request, member.club.events.select_related("club", "ruleset__game"))
    return render(request, "events/index.html", {"member": member, "page": page})


@require_safe
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    seat = seat_at(request, event_id)
    standings = submitting.standings(seat)
    mine = {one.format.pk: one for one in standings if one.player.user_id == seat.user.pk}
    building = heads().filter(
        Viewer(seat.user).owns("fleet_list__"), format__event=seat.event, fleet_list__binned_at=None
    )
    drafts = {head.format_id: head.fleet_list for head in building.order_by("created_at")}
    formats = []
    for one in seat.event.formats.all():
        own = mine.get(one.pk)
        obstacle = submitting.obstacle(seat, own.submission if own else None)
        formats.append((one, reports.terms(one), own, obstacle, drafts.get(one.pk)))
    context = {
        "seat": seat,
        "event": seat.event,
        "game": seat.event.ruleset.game,
        "formats": formats,
        "standings": standings,
        "missing": sum(one.submission is None for one in standings),
        "illegal": sum(one.legal is False for one in standings),
    }
    return render(request, "events/event.html", context)


@require_POST
def add_player(request: HttpRequest, event_id: str) -> HttpResponse:
    seat = organiser_at(request, event_id)
    add = organising.admit if "account" in request.POST else organising.add_named
    with flashed(request, "The player is added."):
        add(seat, request.POST.get("name", ""))
    return redirect(seat.event)


@require_POST
def player(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    seat = organiser_at(request, event_id)
    found = get_object_or_404(seat.event.players, pk=player_id)
    with flashed(request, f"Saved for {found}."):
        if "dismiss" in request.POST:
            organising.dismiss(seat, found)
        else:
            organising.allow_late(seat, found, allowed=request.POST.get("late") == "true")
    return redirect(seat.event)


@require_http_methods(["GET", "HEAD", "POST"])
def enter_for(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    seat = organiser_at(request, event_id)
    found, viewer = get_object_or_404(seat.event.players, pk=player_id), Viewer(seat.user)
    lists = shelf.kept(viewer).filter(ruleset__game__key=seat.event.ruleset.game.key)
    form = EnterForm(
        request.POST or None, request.FILES or None, formats=seat.event.formats.all(), lists=lists
    )
    if form.is_valid():
        given = form.cleaned_data
        with shown_in(form):
            if given["file"]:
                opened = open_file(given["file"].read(settings.LIMITS.file_bytes + 1), viewer)
            else:
                opened = open_list(given["fleet_list"])
            submitting.submit_for(seat, found, given["format"], opened.roster)
            return redirect(seat.event)
    context = {"form": form, "title": f"A list for {found}", "action": "Enter the list"}
    return render(request, "form.html", {**context, "back": seat.event})


@require_POST
def reveal(request: HttpRequest, event_id: str) -> HttpResponse:
    seat = organiser_at(request, event_id)
    organising.reveal(seat)
    return redirect(seat.event)


@require_safe
def pack(request: HttpRequest, event_id: str) -> HttpResponse:
    seat = organiser_at(request, event_id)
    content = reports.pack(seat, pdf.Page.from_query(request.GET))
    return attachment(content, seat.event.name, "pdf", "application/pdf")


@require_safe
def table(request: HttpRequest, event_id: str) -> HttpResponse:
    seat = organiser_at(request, event_id)
    return attachment(reports.table(seat), seat.event.name, "csv", "text/csv; charset=utf-8")
