from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.api.serializers.fields import OffsetDateTimeField, ValuesField, text, texts
from builder.api.serializers.games import RuleSet
from builder.api.serializers.lists import Content
from builder.events.models import Status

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


class NewEvent(StrictSerializer):
    club = s.CharField()
    ruleset = RuleSetChoice()
    name = s.CharField()
    deadline = OffsetDateTimeField()
    time_zone = s.CharField(help_text="Such as Europe/London. Pages show the deadline in it.")
    details = text()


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
    legal = s.BooleanField()
    unchecked = s.BooleanField(help_text="A saved roster without its data. It is never “legal”.")
    reasons = texts(help_text="Why it is illegal. For a hidden list, only the rules' names.")
    note = s.CharField(help_text="From the organiser to the player.")


class SubmissionDetail(Submission):
    content = Content(source="evaluated", allow_null=True, help_text="Null while it is hidden.")


class Submitted(Serializer):
    submission = SubmissionDetail()
    warnings = texts()


class Review(StrictSerializer):
    status = s.ChoiceField(DECISIONS)
    note = text(help_text="Needed to return a list.")
