"""A player's side of an event, and the page of a submitted list."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.viewer import Viewer
from builder.config.paging import page_of
from builder.config.refusals import flashed
from builder.events.services import submitting
from builder.events.views.access import organiser_at, seat_at
from builder.lists.services import shelf
from builder.lists.views.access import own_revision
from builder.lists.views.reading import Reading, reading_view


@require_POST
def enter(request: HttpRequest, event_id: str) -> HttpResponse:
    seat = seat_at(request, event_id)
    submitting.enter(seat, verdicts_only=request.POST.get("verdicts_only") == "true")
    return redirect(seat.event)


@require_POST
def build(request: HttpRequest, event_id: str, format_id: int) -> HttpResponse:
    seat, list_id = seat_at(request, event_id), request.POST.get("list")
    event_format = get_object_or_404(seat.event.formats, pk=format_id)
    start = own_revision(request, list_id).roster if list_id else None
    return redirect(submitting.build(seat, event_format, start))


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest, event_id: str, format_id: int) -> HttpResponse:
    seat = seat_at(request, event_id)
    event_format = get_object_or_404(seat.event.formats, pk=format_id)
    if request.method == "POST":
        # The revision that was previewed, even if the list has changed since in another tab.
        number = request.POST.get("revision", "")
        revision = own_revision(
            request, request.POST.get("list", ""), int(number[:9]) if number.isdecimal() else None
        )
        with flashed(
            request, f"Submitted {revision.roster.title}. Later edits will not change it."
        ):
            submitting.submit(seat, event_format, revision)
            for warning in submitting.warnings(revision.fleet_list):
                messages.warning(request, warning)
        return redirect(seat.event)
    lists = shelf.kept(Viewer(seat.user)).filter(ruleset__game__key=seat.event.ruleset.game.key)
    context = {"event": seat.event, "format": event_format, "game": seat.event.ruleset.game}
    if list_id := request.GET.get("list"):
        revision = own_revision(request, list_id)
        verdict = submitting.under(event_format, revision.roster).verdict
        preview = {
            "revision": revision,
            "verdict": verdict,
            "problems": [(problem, ()) for problem in verdict.problems],
            "warnings": submitting.warnings(revision.fleet_list),
        }
        return render(request, "events/submit.html", {**context, **preview})
    return render(request, "events/choose.html", {**context, "page": page_of(request, lists)})


@reading_view
def submission(request: HttpRequest, event_id: str, submission_id: int) -> Reading:
    seat = seat_at(request, event_id)
    found = get_object_or_404(seat.submissions(), pk=submission_id)
    if not seat.may_read(found):
        raise Http404
    caption = f"{found.player}, for {seat.event}"
    opened = submitting.open_submission(found)
    return Reading(opened, caption, None, "events/submission.html", {"event": seat.event})


@require_POST
def review(request: HttpRequest, event_id: str, submission_id: int) -> HttpResponse:
    seat = organiser_at(request, event_id)
    found = get_object_or_404(seat.submissions(), pk=submission_id)
    status, note = request.POST.get("status", ""), request.POST.get("note", "")
    with flashed(request, f"The list of {found.player} is {status}."):
        submitting.review(seat, found, status, note)
    return redirect(seat.event)
