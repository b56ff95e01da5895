"""Handing a list in, and the organiser's answer."""

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.viewer import Viewer
from builder.core.pagination import page_of
from builder.core.refusals import flashed, shown_in
from builder.events.forms.players import EnterForm
from builder.events.models import Status, Submission
from builder.events.services import submissions
from builder.events.views.access import access_to, organiser_at
from builder.imports.importer import open_file
from builder.lists import queries
from builder.lists.access import own_revision
from builder.lists.evaluation import evaluate_list, evaluate_revision
from builder.lists.models import UNCHECKED


@require_POST
def build(request: HttpRequest, event_id: str, format_id: int) -> HttpResponse:
    access, list_id = access_to(request, event_id), request.POST.get("list")
    event_format = get_object_or_404(access.event.formats, pk=format_id)
    start = own_revision(request, list_id).roster if list_id else None
    return redirect(submissions.build(access, event_format, start))


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest, event_id: str, format_id: int) -> HttpResponse:
    access = access_to(request, event_id)
    event_format = get_object_or_404(access.event.formats, pk=format_id)
    if request.method == "POST":
        # The revision that was previewed, even if the list has changed since in another tab.
        number = request.POST.get("revision", "")
        revision = own_revision(
            request, request.POST.get("list", ""), int(number[:9]) if number.isdecimal() else None
        )
        with flashed(
            request,
            f"Submitted {evaluate_revision(revision).title}. Later edits will not change it.",
        ):
            submissions.submit(access, event_format, revision)
            for warning in submissions.warnings(revision.fleet_list):
                messages.warning(request, warning)
        return redirect(access.event)
    lists = queries.kept(Viewer(access.user)).filter(
        Q(ruleset__game__key=access.event.ruleset.game.key) | UNCHECKED
    )
    context = {"event": access.event, "format": event_format, "game": access.event.ruleset.game}
    if list_id := request.GET.get("list"):
        revision = own_revision(request, list_id)
        verdict = submissions.under(event_format, revision.roster).verdict
        preview = {
            "revision": revision,
            "title": evaluate_revision(revision).title,
            "verdict": verdict,
            "problems": [(problem, ()) for problem in verdict.problems],
            "warnings": submissions.warnings(revision.fleet_list),
            "obstacle": submissions.obstacle(
                access, submissions.own_submission(access, event_format)
            ),
            "marks": Submission(format=event_format).marks,
        }
        return render(request, "events/submit.html", {**context, **preview})
    return render(request, "events/choose.html", {**context, "page": page_of(request, lists)})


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
def review(request: HttpRequest, event_id: str, submission_id: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    found = submissions.to_review(access, submission_id)
    status, note = request.POST.get("status", ""), request.POST.get("note", "")
    with flashed(request, f"{found.player}'s list is {status}."):
        submissions.review(access, found, status, note, request.POST.get("digest", ""))
        if status == Status.RETURNED and access.event.revealed_at and not found.player.may_be_late:
            messages.warning(
                request, "The lists are revealed, so a new one needs “Allow late lists”."
            )
    return redirect(access.event)
