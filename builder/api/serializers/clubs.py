from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.api.serializers.fields import text
from builder.api.serializers.lists import Content, ListSummary
from builder.clubs.models import Role


class Club(Serializer):
    id = s.CharField(source="club_id")
    name = s.CharField(source="club.name")
    role = s.ChoiceField(Role.values, help_text="Your own.")


class NewClub(StrictSerializer):
    name = s.CharField()


class Listing(Serializer):
    list = ListSummary(source="fleet_list")
    owner = s.CharField(source="fleet_list.owner.username", allow_null=True)
    with_notes = s.BooleanField()


class ListingDetail(Serializer):
    listing = Listing()
    content = Content()


class Sharing(StrictSerializer):
    with_notes = s.BooleanField(default=False)


class LibrarySearch(Serializer):
    q = text()
    game = text()
    fleet = text()
    size = s.FloatField(required=False)
    legal = s.BooleanField(required=False)
    owner = text()
    ship = text()
