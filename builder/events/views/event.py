"""The event's page, and what its organiser does there."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.clubs.views.access import member_of
from builder.core.addresses import public_url
from builder.core.downloads import attachment
from builder.core.pagination import page_of
from builder.core.refusals import flashed
from builder.events import notices, registry
from builder.events.services import events, packs, reports, sign_up, statuses
from builder.events.services.access import event_access, public_event
from builder.events.viewmodel import format_cards, sign_up_context
from builder.events.views.access import organiser_at, user_at
from builder.exports import paper, pdf
from builder.tasks import services as tasks


@require_safe
def index(request: HttpRequest, club_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    page = page_of(request, member.club.events.select_related("club", "ruleset__game"))
    return render(request, "events/index.html", {"member": member, "page": page})


@require_safe
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    access = event_access(user_at(request, event_id), event_id)
    if access is None:
        if public_event(event_id):
            return redirect("public-event", event_id)
        raise Http404
    event, found = access.event, statuses.statuses(access)
    notices.mark_read(event, access.user)
    started = tasks.started_at(access.user, request.path) if access.organises else ()
    context = {
        **sign_up_context(event, access),
        "formats": format_cards(access),
        "additions": [add(access) for add in registry.event_page],
        "players": event.players.taking_part().select_related("user"),
        "statuses": found,
        "missing": sum(one.submission is None for one in found),
        "illegal": sum(one.legal is False and not one.unchecked for one in found),
        "unchecked": sum(one.unchecked for one in found),
        "packs": [(task, event.local(task.created_at)) for task in started],
        "public_address": public_url(request, reverse("public-event", args=[event.pk])),
    }
    return render(request, "events/event.html", context)


@require_POST
def verdicts_only(request: HttpRequest, event_id: str) -> HttpResponse:
    access = organiser_at(request, event_id)
    with flashed(request):
        sign_up.set_verdicts_only(access, verdicts_only=request.POST.get("verdicts_only") == "true")
    return redirect(access.event)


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
