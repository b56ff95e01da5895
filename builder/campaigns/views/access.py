from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from builder.accounts.visitors import viewer_of
from builder.campaigns.services.access import CampaignAccess, campaign_access
from builder.core.sign_in import SignInNeeded


def access_to(request: HttpRequest, campaign_id: str) -> CampaignAccess:
    if (user := viewer_of(request).user) is None:
        raise SignInNeeded(reverse("campaign", args=[campaign_id]))
    return campaign_access(user, campaign_id)


def organiser_at(request: HttpRequest, campaign_id: str) -> CampaignAccess:
    at = access_to(request, campaign_id)
    at.require_organiser()
    return at


def campaign_page(request: HttpRequest, at: CampaignAccess, name: str, **more: Any) -> HttpResponse:
    """`name` is a template's, and may have a partial's after it."""
    page, mark, partial = name.partition("#")
    campaign = at.campaign
    context = {
        "at": at,
        "campaign": campaign,
        "rules": at.book.rules,
        "game": campaign.ruleset.game,
    }
    return render(request, f"campaigns/{page}.html{mark}{partial}", context | more)


def whole(text: str | None) -> int:
    """A hidden field's number. One that is missing matches nothing."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else -1
