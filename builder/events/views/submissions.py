"""A player's side of an event, and the page of a submitted list."""

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.viewer import Viewer
from builder.core.pagination import page_of
from builder.core.refusals import flashed
from builder.events.models import Submission
from builder.events.services import submissions
from builder.events.views.access import access_to, organiser_at
from builder.listpage.pages import ListPage, list_page_view
from builder.lists import queries
from builder.lists.access import own_revision
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import UNCHECKED


@require_POST
def enter(request: HttpRequest, event_id: str) -> HttpResponse:
    access = access_to(request, event_id)
    with flashed(request):
        submissions.enter(access, verdicts_only=request.POST.get("verdicts_only") == "true")
    return redirect(access.event)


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
        }
        return render(request, "events/submit.html", {**context, **preview})
    return render(request, "events/choose.html", {**context, "page": page_of(request, lists)})


@list_page_view
def submission(request: HttpRequest, event_id: str, submission_id: int) -> ListPage:
    access = access_to(request, event_id)

    def readable() -> Submission:
        found = get_object_or_404(access.submissions(), pk=submission_id)
        if not access.may_read(found):
            raise Http404
        return found

    def confirm() -> None:
        access.confirm()
        readable()

    found = readable()
    caption = f"{found.player}, for {access.event}"
    evaluated = submissions.evaluate_submission(found)
    context = {"event": access.event}
    return ListPage(evaluated, caption, None, "events/submission.html", context, confirm=confirm)


@require_POST
def review(request: HttpRequest, event_id: str, submission_id: int) -> HttpResponse:
    access = organiser_at(request, event_id)
    found = get_object_or_404(access.submissions(), pk=submission_id)
    status, note = request.POST.get("status", ""), request.POST.get("note", "")
    with flashed(request, f"The list of {found.player} is {status}."):
        submissions.review(access, found, status, note)
    return redirect(access.event)
