from django.conf import settings
from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer

MOST = settings.LIMITS.count


def _numbers(least: int, help_text: str) -> s.DictField:
    child = s.IntegerField(min_value=least, max_value=MOST)
    return s.DictField(child=child, default=dict, help_text=help_text)


class Collection(Serializer):
    game = s.CharField()
    counts = s.DictField(child=s.IntegerField(), help_text="By miniature. No count is zero.")


class Miniature(Serializer):
    key = s.CharField()
    title = s.CharField()
    faction = s.CharField(allow_blank=True)
    entries = s.ListField(child=s.CharField(), help_text="The entries that are played with it.")
    count = s.IntegerField(help_text="How many you own.")


class CollectionEdit(StrictSerializer):
    """Each is by the key of a miniature, or of an entry that is played with it."""

    counts = _numbers(0, "The counts to set.")
    seen = _numbers(0, "For any of `counts`, the count that you read.")
    steps = _numbers(-MOST, "How many to add or take away, whatever the count is by now.")
