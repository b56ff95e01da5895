"""The event's page, and what its organiser does there."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.accounts.viewer import Viewer
from builder.clubs.views.access import member_of
from builder.core.downloads import attachment
from builder.core.pagination import page_of
from builder.core.refusals import flashed, shown_in
from builder.events import registry
from builder.events.forms import EnterForm, PlayerForm
from builder.events.services import events, packs, reports, submissions
from builder.events.views.access import access_to, organiser_at
from builder.exports import paper, pdf
from builder.imports.importer import open_file
from builder.lists import queries
from builder.lists.evaluation import evaluate_list
from builder.tasks import services as tasks
from rules.engine.limits import Refused, TooLarge


@require_safe
def index(request: HttpRequest, club_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    page = page_of(request, member.club.events.select_related("club", "ruleset__game"))
    return render(request, "events/index.html", {"member": member, "page": page})


@require_safe
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    access = access_to(request, event_id)
    statuses = submissions.statuses(access)
    mine = {one.format.pk: one for one in statuses if one.player.user_id == access.user.pk}
    building = queries.heads().filter(
        Viewer(access.user).owns("fleet_list__"),
        format__event=access.event,
        fleet_list__binned_at=None,
    )
    drafts = {head.format_id: head.fleet_list for head in building.order_by("created_at")}
    formats = []
    for one in access.event.formats.all():
        own = mine.get(one.pk)
        obstacle = submissions.obstacle(access, own.submission if own else None)
        formats.append((one, reports.terms(one), own, obstacle, drafts.get(one.pk)))
    context = {
        "access": access,
        "event": access.event,
        "game": access.event.ruleset.game,
        "formats": formats,
        "additions": [add(access) for add in registry.event_page],
        "statuses": statuses,
        "missing": sum(one.submission is None for one in statuses),
        "illegal": sum(one.legal is False and not one.unchecked for one in statuses),
        "unchecked": sum(one.unchecked for one in statuses),
        "tasks": access.organises and tasks.started_at(access.user, request.path),
    }
    return render(request, "events/event.html", context)


@require_POST
def add_player(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    add = events.admit if "account" in request.POST else events.add_named
    try:
        add(access, request.POST.get("name", ""))
        messages.success(request, "The player is added.")
    except TooLarge as refusal:
        form = PlayerForm(request.POST)
        form.add_error(None, str(refusal))
        context = {"form": form, "title": "Add a player", "action": "Add", "back": access.event}
        return render(request, "form.html", context)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(access.event)


@require_POST
def player(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    found = get_object_or_404(access.event.players, pk=player_id)
    with flashed(request, f"Saved for {found}."):
        if "dismiss" in request.POST:
            events.dismiss(access, found)
        else:
            events.allow_late(access, found, allowed=request.POST.get("late") == "true")
    return redirect(access.event)


@require_http_methods(["GET", "HEAD", "POST"])
def enter_for(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    found, viewer = get_object_or_404(access.event.players, pk=player_id), Viewer(access.user)
    lists = queries.kept(viewer).filter(ruleset__game__key=access.event.ruleset.game.key)
    form = EnterForm(
        request.POST or None, request.FILES or None, formats=access.event.formats.all(), lists=lists
    )
    if form.is_valid():
        given = form.cleaned_data
        with shown_in(form):
            if given["file"]:
                evaluated = open_file(given["file"].read(settings.LIMITS.file_bytes + 1), viewer)
            else:
                evaluated = evaluate_list(given["fleet_list"])
            submissions.submit_for(access, found, given["format"], evaluated.roster)
            return redirect(access.event)
    context = {"form": form, "title": f"A list for {found}", "action": "Enter the list"}
    return render(request, "form.html", {**context, "back": access.event})


@require_POST
def reveal(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    events.reveal(access)
    return redirect(access.event)


@require_safe
def pack(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    made = packs.ask_for(access, pdf.Page.from_query(request.GET))
    if not isinstance(made, bytes):
        return paper.remember(redirect(made), request.GET)
    response = attachment(made, access.event.name, "pdf", "application/pdf")
    return paper.remember(response, request.GET)


@require_safe
def table(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    return attachment(reports.table(access), access.event.name, "csv", "text/csv; charset=utf-8")
