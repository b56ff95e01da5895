from rest_framework import serializers as s

from builder.advice import services
from builder.api.serializers.base import Serializer, StrictSerializer
from builder.api.serializers.fields import text, texts
from builder.api.serializers.lists import Content


class Wishes(StrictSerializer):
    goal = s.ChoiceField(services.GOALS, required=False, help_text="By default, by the verdict.")
    pins = texts(required=False, help_text="The ids of selections that must stay.")
    lean = text(help_text="big, many or fighters.")
    owned_only = s.BooleanField(default=False, help_text="Keep to your collection.")


class Suggestion(Content):
    steps = texts()


class Advice(Serializer):
    suggestions = Suggestion(many=True)
    reason = s.CharField(help_text="Why there are none.")
    conflict = texts(help_text="Rules and wishes that cannot all be met.")
