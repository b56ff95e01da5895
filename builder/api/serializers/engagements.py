"""A campaign's battles and their reports."""

from dataclasses import asdict
from typing import Any

from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.api.serializers.campaigns import CampaignEffect
from builder.campaigns import viewmodel
from builder.campaigns.models import Engagement
from builder.campaigns.services.access import CampaignAccess


class ShipAfterBattle(StrictSerializer):
    fate = s.CharField(default="", allow_blank=True, help_text="Such as `lost`.")
    marks = s.DictField(child=s.IntegerField(), default=dict, help_text="With what it brought.")
    by = s.DictField(child=s.CharField(), default=dict, help_text="Such as `lost`, and by whom.")
    experience = s.IntegerField(default=0, help_text="On top of what the rules give.")


class AfterBattle(StrictSerializer):
    seen = s.IntegerField(help_text="The battle's `version`.")
    winner = s.IntegerField(min_value=0, max_value=1, allow_null=True, help_text="Null for a draw.")
    scores = s.ListField(child=s.FloatField(), min_length=2, max_length=2, required=False)
    takes_place = s.BooleanField(default=True)
    ships = s.DictField(child=ShipAfterBattle(), default=dict, help_text="Others are unchanged.")
    spoils = s.ListField(
        child=s.DictField(child=s.IntegerField()), min_length=2, max_length=2, required=False
    )
    story = s.CharField(default="", allow_blank=True)


class CampaignForce(Serializer):
    roster = s.IntegerField()
    settings = s.DictField()
    sent = s.BooleanField()
    confirmed = s.BooleanField()
    ships = s.ListField(child=s.CharField(), help_text="Another's are told once both are sent.")


class CampaignBattle(Serializer):
    id = s.IntegerField()
    title = s.CharField()
    turn = s.IntegerField()
    place = s.CharField(allow_blank=True)
    state = s.CharField(help_text="`open`, `applied` or `cancelled`.")
    table = s.CharField(allow_null=True, help_text="Its id under `battles/`, in table mode.")
    version = s.IntegerField(help_text="Of its report.")
    forces = CampaignForce(many=True, help_text="The attacker's first.")
    report = AfterBattle(allow_null=True)
    effects = CampaignEffect(many=True, required=False, help_text="What an open report would do.")


def battle_data(at: CampaignAccess, engagement: Engagement) -> dict[str, Any]:
    view = viewmodel.battle_view(at.book, engagement)
    ready = all(side.force.sent for side in view.sides)
    forces = [
        {
            **vars(side.force),
            "roster": side.force.player_id,
            "sent": side.force.sent,
            "ships": [one.key for one in side.ships if ready or side.force.player == at.player],
        }
        for side in view.sides
    ]
    return {
        **vars(engagement),
        "title": view.title,
        "state": engagement.status,
        "table": engagement.battle_id,
        "forces": forces,
        "report": view.report and {**asdict(view.report), "seen": engagement.version},
    }


class NewCampaignBattle(StrictSerializer):
    attacker = s.IntegerField(help_text="A roster's id.")
    defender = s.IntegerField()
    place = s.CharField(default="", allow_blank=True)
    scenario = s.CharField(default="", allow_blank=True, help_text="A key from the setup.")
    shared = s.DictField(default=dict, help_text="List settings for both sides, such as `level`.")
    points = s.ListField(
        child=s.IntegerField(allow_null=True), min_length=2, max_length=2, required=False
    )


class ForceChoice(StrictSerializer):
    purchases = s.ListField(child=s.CharField(), max_length=300)


class ReportVersion(StrictSerializer):
    seen = s.IntegerField(help_text="The battle's `version`.")
