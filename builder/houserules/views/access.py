from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from builder.clubs.models import Membership
from builder.clubs.views.access import organiser_of
from builder.houserules.services import drafts
from rules import store
from rules.models import RuleSet


def any_draft_of(request: HttpRequest, club_id: str, ruleset_id: int) -> tuple[Membership, RuleSet]:
    member = organiser_of(request, club_id)
    return member, get_object_or_404(drafts.of_club(member), pk=ruleset_id, published_at=None)


def draft_of(request: HttpRequest, club_id: str, ruleset_id: int) -> tuple[Membership, RuleSet]:
    """A draft that forms can edit."""
    member, draft = any_draft_of(request, club_id, ruleset_id)
    store.require_rows(draft)
    return member, draft
