"""A campaign's battle, from its arranging to its report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.campaigns import viewmodel
from builder.campaigns.forms.battles import BattleForm
from builder.campaigns.forms.fields import request_key
from builder.campaigns.forms.report import ReportForm
from builder.campaigns.services import engagements, forces, reports
from builder.campaigns.views.access import access_to, campaign_page, whole
from builder.core.refusals import flashed, shown_in
from builder.notices.services import mark_read
from rules.engine.campaign import terms
from rules.engine.campaign.reports import Report


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = access_to(request, campaign_id)
    form = BattleForm(request.POST or None, at)
    if form.is_valid():
        with shown_in(form):
            return redirect(engagements.arrange(at, **form.arguments, key=request_key(request)))
    return campaign_page(request, at, "arrange", form=form)


@require_safe
def battle(request: HttpRequest, campaign_id: str, engagement_id: int) -> HttpResponse:
    at = access_to(request, campaign_id)
    book, engagement = at.book, at.book.engagement(engagement_id)
    mark_read(at.user, subject=campaign_id, item=engagement_id)
    view, own = viewmodel.battle_view(book, engagement), forces.own_force(at, engagement)
    entries = (one for one in reversed(book.entries) if one.engagement_id == engagement_id)
    entry = next((one for one in entries if one.number not in book.reversals), None)
    changes = entry.line.changes if entry else ()
    if engagement.is_open and engagement.report:
        changes = reports.plan_of(book, engagement).changes
    drawing = own is not None and not forces.is_settled(engagement)
    draft = forces.draft_of(own) if own and drawing else None
    game = at.campaign.ruleset.game.key
    return campaign_page(
        request,
        at,
        "battle",
        view=view,
        engagement=engagement,
        sides=[(one, terms.in_words(book.rules, game, one.force.settings)) for one in view.sides],
        own=own,
        drawing=drawing,
        draft=draft,
        unsent=own and draft and forces.differs(own, draft),
        ready=all(side.force.sent for side in view.sides),
        has_part=own or at.organises,
        entry=entry,
        told=viewmodel.told(book, changes),
    )


@require_POST
def act(request: HttpRequest, campaign_id: str, engagement_id: int) -> HttpResponse:
    """The buttons of a battle's page."""
    at = access_to(request, campaign_id)
    engagement, seen = at.book.engagement(engagement_id), whole(request.POST.get("seen"))
    engagements.require_part_in(at, engagement)
    with flashed(request):
        match request.POST.get("do"):
            case "draw":
                return redirect(forces.draw(at, engagement_id))
            case "send":
                forces.send(at, engagement_id, seen=seen)
            case "table":
                return redirect(engagements.take_to_table(at, engagement_id))
            case "confirm":
                reports.confirm(at, engagement_id, seen)
            case "call-off":
                engagements.call_off(at, engagement_id)
    return redirect(engagement)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, campaign_id: str, engagement_id: int) -> HttpResponse:
    at = access_to(request, campaign_id)
    book, engagement = at.book, at.book.engagement(engagement_id)
    engagements.require_part_in(at, engagement)
    if not all(one.sent for one in engagement.forces.all()) or not (
        engagement.is_open or request.POST
    ):
        return redirect(engagement)
    afresh = engagement.report is None or "table" in request.GET
    start = (
        reports.from_table(book, engagement)
        if afresh
        else Report.from_data(engagement.report or {})
    )
    form = ReportForm(request.POST or None, book, engagement, start)
    if form.is_valid():
        with shown_in(form):
            reports.propose(at, engagement_id, form.report(), form.cleaned_data["seen"])
            return redirect(engagement)
    title = book.title_of(engagement)
    return campaign_page(
        request, at, "report", form=form, engagement=engagement, title=title, afresh=afresh
    )
