from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.clubs.models import Role


class Member(Serializer):
    id = s.IntegerField()
    username = s.CharField(source="user.username")
    role = s.ChoiceField(Role.values)


class RoleChoice(StrictSerializer):
    role = s.ChoiceField(Role.values)


class Invitation(Serializer):
    token = s.CharField(allow_null=True, help_text="For `clubs/join/`. Null if it is revoked.")
    url = s.CharField(allow_null=True, help_text="The page at which people join.")


class Acceptance(StrictSerializer):
    token = s.CharField(help_text="The last part of the club's invitation link.")
