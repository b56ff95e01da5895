from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.api.serializers.fields import OffsetDateTimeField, ValuesField, text, texts
from builder.api.serializers.games import RuleSet
from builder.api.serializers.lists import Content
from builder.events.models import PublicPage, Status

STATUSES = (Status.SUBMITTED.value, Status.ACCEPTED.value, Status.RETURNED.value)
DECISIONS = STATUSES[1:]


class Quota(StrictSerializer):
    minimum = s.IntegerField(required=False, min_value=0)
    maximum = s.IntegerField(required=False, min_value=0, allow_null=True)
    kinds = texts(required=False)
    levels = texts(required=False)


class Restrictions(StrictSerializer):
    banned_factions = texts(required=False)
    banned_entries = texts(required=False)
    entered_service_by = s.IntegerField(required=False, min_value=0, allow_null=True)
    quotas = Quota(many=True, required=False)


class NewFormat(StrictSerializer):
    name = s.CharField()
    settings = ValuesField(default=dict)
    restrictions = Restrictions(required=False)


class Format(Serializer):
    id = s.IntegerField()
    name = s.CharField()
    settings = ValuesField()
    restrictions = Restrictions(source="extras")


class RuleSetChoice(StrictSerializer):
    id = s.CharField()
    version = s.IntegerField(required=False, min_value=1, help_text="By default, the newest.")


class EventChange(StrictSerializer):
    name = s.CharField(required=False)
    starts_at = OffsetDateTimeField(required=False, allow_null=True)
    ends_at = OffsetDateTimeField(required=False, allow_null=True)
    deadline = OffsetDateTimeField(required=False, help_text="For lists. By default, the start.")
    time_zone = s.CharField(required=False)
    place = text()
    details = text()
    cap = s.IntegerField(required=False, allow_null=True, min_value=1)
    sign_up_open = s.BooleanField(required=False)
    public_page = s.ChoiceField(PublicPage.values, required=False)


class NewEvent(EventChange):
    club = s.CharField()
    ruleset = RuleSetChoice()
    name = s.CharField()
    time_zone = s.CharField(help_text="Such as Europe/London. Pages show its times in it.")


class Event(Serializer):
    id = s.CharField()
    club = s.CharField(source="club_id")
    name = s.CharField()
    details = s.CharField()
    ruleset = RuleSet()
    deadline = s.DateTimeField()
    time_zone = s.CharField()
    revealed_at = s.DateTimeField(allow_null=True)
    closed = s.BooleanField()
    starts_at = s.DateTimeField(allow_null=True)
    ends_at = s.DateTimeField(allow_null=True)
    place = s.CharField()
    cap = s.IntegerField(allow_null=True, help_text="More players than this must wait.")
    sign_up_open = s.BooleanField()
    public_page = s.ChoiceField(PublicPage.values, help_text="How much anyone may see.")


class NewSubmission(StrictSerializer):
    format = s.IntegerField()
    list = s.CharField()
    revision = s.IntegerField(required=False, min_value=1, help_text="By default, the newest.")


class Submission(Serializer):
    """Only what the user may know of it."""

    id = s.IntegerField(source="submission.pk")
    format = s.IntegerField(source="format.pk")
    player = s.CharField()
    status = s.ChoiceField(STATUSES, source="submission.status")
    submitted_at = s.DateTimeField(source="submission.submitted_at")
    player_id = s.IntegerField(source="player.pk")
    late = s.BooleanField(source="submission.late")
    changed_after_reveal = s.BooleanField(source="submission.after_reveal")
    legal = s.BooleanField()
    unchecked = s.BooleanField(help_text="A saved roster without its data. It is never “legal”.")
    reasons = texts(help_text="Why it is illegal. For a hidden list, only the rules' names.")
    note = s.CharField(help_text="From the organiser to the player.")


class SubmissionDetail(Submission):
    content = Content(source="evaluated", allow_null=True, help_text="Null while it is hidden.")
    list_differs = s.BooleanField(help_text="It is yours, and your list has since been changed.")


class Submitted(Serializer):
    submission = SubmissionDetail()
    warnings = texts()


class Review(StrictSerializer):
    status = s.ChoiceField(DECISIONS)
    note = text(help_text="Needed to return a list.")
