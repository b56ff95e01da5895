"""The page of a submitted list."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from builder.accounts.visitors import viewer_of
from builder.clubs.services import members
from builder.core.errors import Gone
from builder.events.models import Status, Submission
from builder.events.services.access import event_access, public_event, public_submissions
from builder.events.services.submissions import evaluate_submission
from builder.events.views.access import access_to
from builder.listpage.pages import ListPage, list_page_view


@list_page_view
def submission(request: HttpRequest, event_id: str, submission_id: int) -> ListPage:
    def readable() -> Submission:
        access = event_access(viewer_of(request).user, event_id)
        event = access.event if access else public_event(event_id)
        if event and (found := public_submissions(event).filter(pk=submission_id).first()):
            return found
        access = access or access_to(request, event_id)
        found = get_object_or_404(Submission, format__event=access.event, pk=submission_id)
        if not access.may_read(found):
            raise Http404
        if found.status == Status.REPLACED:
            raise Gone("Replaced", "A newer list has been handed in. The event's page has it.")
        return get_object_or_404(access.submissions(), pk=submission_id)

    def confirm() -> None:
        members.lock(event.club_id)
        readable()

    found = readable()
    event = found.format.event
    caption = " · ".join([f"{found.player}, for {event}", *found.marks])
    route = "event" if viewer_of(request).user else "public-event"
    context = {"back": reverse(route, args=[event.pk])}
    evaluated = evaluate_submission(found)
    return ListPage(evaluated, caption, None, "events/submission.html", context, confirm=confirm)
