"""A club's campaigns, and the page that follows one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.campaigns import next_steps, viewmodel
from builder.campaigns.chart import chart
from builder.campaigns.models import Engagement
from builder.campaigns.services import turns
from builder.campaigns.views.access import access_to, campaign_page, organiser_at, whole
from builder.clubs.views.access import member_of
from builder.core.pagination import page_of
from builder.core.refusals import flashed
from builder.notices.services import mark_read


@require_safe
def index(request: HttpRequest, club_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    page = page_of(request, member.club.campaigns.select_related("ruleset__game"))
    return render(request, "campaigns/index.html", {"member": member, "page": page})


@require_safe
def campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = access_to(request, campaign_id)
    book, state = at.book, at.book.state
    mark_read(at.user, subject=campaign_id)
    standings = viewmodel.standings(book)
    fought = [one for one in book.engagements if one.status == Engagement.Status.APPLIED]
    page = page_of(request, fought, 12)
    return campaign_page(
        request,
        at,
        "campaign",
        step=next_steps.for_player(at),
        following=turns.following(book),
        ending=book.rules.ending(state),
        standings=standings,
        holdings=viewmodel.holdings(book),
        chart=chart(standings, state.strengths, state.turn),
        waiting=[viewmodel.battle_view(book, one) for one in book.open_engagements],
        page=page,
        timeline=[viewmodel.battle_view(book, one) for one in page],
    )


@require_POST
def advance(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = organiser_at(request, campaign_id)
    with flashed(request):
        turns.advance(at, whole(request.POST.get("turn")), request.POST.get("step", ""))
    return redirect(at.campaign)
