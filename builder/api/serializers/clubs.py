from rest_framework import serializers as s

from builder.api.serializers.fields import Body, Shape, text
from builder.api.serializers.lists import Content, ListSummary
from builder.clubs.models import Role


class Club(Shape):
    id = s.CharField(source="club_id")
    name = s.CharField(source="club.name")
    role = s.ChoiceField(Role.values, help_text="Your own.")


class NewClub(Body):
    name = s.CharField()


class Listing(Shape):
    list = ListSummary(source="fleet_list")
    owner = s.CharField(source="fleet_list.owner.username", allow_null=True)
    with_notes = s.BooleanField()


class ListingDetail(Shape):
    listing = Listing()
    content = Content()


class Sharing(Body):
    with_notes = s.BooleanField(default=False)


class LibrarySearch(Shape):
    q = text()
    game = text()
    fleet = text()
    size = s.FloatField(required=False)
    legal = s.BooleanField(required=False)
    owner = text()
    ship = text()
