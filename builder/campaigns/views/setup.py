"""Starting a campaign, its page of rules, and an organiser's changes to them."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.campaigns.forms.fields import request_key
from builder.campaigns.forms.setup import CampaignForm, PlacesForm, RulesForm
from builder.campaigns.services import campaigns
from builder.campaigns.views.access import access_to, campaign_page, organiser_at
from builder.clubs.views.access import organiser_of
from builder.core.refusals import flashed, shown_in
from builder.events.services.events import rulesets_for
from rules.engine.campaign import terms
from rules.engine.catalogue import SOURCES


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, club_id: str) -> HttpResponse:
    member = organiser_of(request, club_id)
    offered = rulesets_for(member.club)
    newer = offered.filter(key=OuterRef("key"), version__gt=OuterRef("version"))
    form = CampaignForm(request.POST or None, offered.exclude(Exists(newer)))
    if form.is_valid():
        with shown_in(form):
            form.cleaned_data["key"] = request_key(request)
            return redirect(campaigns.create(member, **form.cleaned_data))
    words = {"title": "New campaign", "action": "Start the campaign"}
    return render(request, "form.html", {"form": form, "back": member.club, **words})


@require_safe
def rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = access_to(request, campaign_id)
    own = at.book.rules
    return campaign_page(
        request,
        at,
        "rules",
        start=terms.start_in_words(own, at.campaign.ruleset.game.key),
        notes=[(source, SOURCES[source], text) for source, text in own.notes],
        figures=[(one, own.figure[one.key]) for one in own.figures],
    )


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, campaign_id: str, places: bool = False) -> HttpResponse:
    at = organiser_at(request, campaign_id)
    form = (PlacesForm if places else RulesForm)(request.POST or None, at.book)
    if form.is_valid():
        with shown_in(form):
            name = form.cleaned_data.get("name", at.campaign.name)
            campaigns.amend(at, form.cleaned_data["seen"], name, form.changed())
            return redirect("campaign" if places else "campaign-rules", campaign_id)
    return campaign_page(request, at, "setup", form=form, places=places)


@require_POST
def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = organiser_at(request, campaign_id)
    with flashed(request, f"{at.campaign} is deleted."):
        campaigns.delete(at)
        return redirect("campaigns", at.campaign.club_id)
    return redirect(at.campaign)
