"""A campaign, its setup and its ledger."""

from typing import Any

from django.conf import settings
from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.campaigns.services import campaigns
from builder.campaigns.viewmodel import Told
from rules.engine.campaign.changes import BATTLES, ENDED, REPAIRS

STEPS = [BATTLES, REPAIRS, ENDED]


class Campaign(Serializer):
    id = s.CharField()
    name = s.CharField()
    club = s.CharField(source="club_id")
    game = s.CharField(source="ruleset.game.key")
    ruleset = s.CharField(source="ruleset.key")
    ruleset_version = s.IntegerField(source="ruleset.version")
    turn = s.IntegerField()
    step = s.ChoiceField(STEPS)


class NewCampaign(StrictSerializer):
    club = s.CharField()
    name = s.CharField()
    ruleset = s.CharField(help_text="The rule set's id.")
    ruleset_version = s.IntegerField(min_value=1, max_value=10**9, required=False)
    players = s.IntegerField(
        min_value=2, max_value=settings.LIMITS.campaign_players, default=4, help_text="Expected."
    )
    own_places = s.BooleanField(default=True, help_text="Start with the game's own places.")


class CampaignStep(StrictSerializer):
    turn = s.IntegerField()
    step = s.ChoiceField(STEPS)


class CampaignResource(StrictSerializer):
    key = s.CharField()
    name = s.CharField()
    start = s.IntegerField(default=0)
    income = s.IntegerField(default=0)


class CampaignPlace(StrictSerializer):
    key = s.CharField()
    name = s.CharField()
    income = s.IntegerField(default=0)
    resource = s.CharField(default="", allow_blank=True, help_text="By default, the first.")
    trait = s.CharField(default="", allow_blank=True, max_length=40)


class CampaignChanges(StrictSerializer):
    """What is left out stays as it is."""

    seen = s.CharField(help_text="The setup's `version`.")
    name = s.CharField(required=False)
    resources = CampaignResource(many=True, required=False)
    places = CampaignPlace(many=True, required=False)
    start = s.DictField(required=False, help_text="The settings of a starting list.")
    figures = s.DictField(child=s.IntegerField(), required=False)


class CampaignSetup(Serializer):
    version = s.SerializerMethodField()
    caveat = s.CharField(source="rules.caveat", allow_blank=True, help_text="Its figures' source.")
    resources = CampaignResource(many=True, source="rules.setup.resources")
    places = CampaignPlace(many=True, source="rules.setup.places")
    start = s.DictField(source="rules.setup.start")
    figures = s.DictField(child=s.IntegerField(), source="rules.figure")
    scenarios = s.SerializerMethodField()

    def get_version(self, book: Any) -> str:
        return campaigns.version_of(book.campaign)

    def get_scenarios(self, book: Any) -> dict[str, str]:
        return {one.sides[0]: one.name for one in book.rules.scenarios}


class CampaignEffect(Serializer):
    roster = s.IntegerField(allow_null=True)
    ship = s.CharField(allow_null=True)
    text = s.CharField()


def effects(told: list[Told]) -> list[dict[str, Any]]:
    return [
        {"roster": one.player or None, "ship": one.ship and one.ship.key, "text": one.text}
        for fleet in told
        for one in fleet.effects
    ]


class LedgerAmount(Serializer):
    roster = s.IntegerField(source="player")
    resource = s.CharField(source="key")
    amount = s.IntegerField()


class LedgerEntry(Serializer):
    number = s.IntegerField()
    turn = s.IntegerField()
    kind = s.CharField()
    reason = s.CharField()
    author = s.CharField()
    created_at = s.DateTimeField()
    reverses = s.IntegerField(allow_null=True)
    reversed_by = s.IntegerField(allow_null=True)
    amounts = LedgerAmount(many=True, help_text="Those of unreversed entries add up to balances.")
    effects = CampaignEffect(many=True)


class ReversalPreview(Serializer):
    obstacle = s.CharField(allow_blank=True, help_text="Why you cannot reverse it.")
    dependents = s.ListField(child=s.IntegerField(), help_text="Later entries that depend on it.")
    outcome = CampaignEffect(many=True)
    below_zero = CampaignEffect(many=True)
    seen = s.IntegerField(help_text="The newest entry's number.")


class NewReversal(StrictSerializer):
    reason = s.CharField()
    along = s.ListField(
        child=s.IntegerField(), default=list, help_text="Dependents to reverse too."
    )
    seen = s.IntegerField(required=False, help_text="With it, a newer entry stops the reversal.")
