from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.core.addresses import public_url
from builder.lists.models import Share


class ShareLink(Serializer):
    id = s.IntegerField()
    url = s.SerializerMethodField(help_text="Anyone who has it can read the list.")
    revision = s.IntegerField(
        source="revision.number", allow_null=True, help_text="Null if it follows your edits."
    )
    with_notes = s.BooleanField()
    created_at = s.DateTimeField()

    def get_url(self, share: Share) -> str:
        return public_url(self.context["request"], share.get_absolute_url())


class NewShareLink(StrictSerializer):
    fixed = s.BooleanField(default=False, help_text="Show the list as it is now, for good.")
    with_notes = s.BooleanField(default=False)
