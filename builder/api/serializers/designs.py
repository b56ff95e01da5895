from rest_framework import serializers as s

from builder.api.serializers.base import Serializer
from builder.api.serializers.fields import SelectionField, text


class Design(Serializer):
    id = s.IntegerField()
    game = s.CharField()
    name = s.CharField()
    selection = SelectionField()


class DesignSearch(Serializer):
    game = text(help_text="A game's id. By default, all games.")


class UsedBefore(Serializer):
    line = s.CharField(source="key", help_text="Tells it from others of the same name.")
    name = s.CharField()
    selection = SelectionField()


class Place(Serializer):
    id = s.CharField(help_text="The selection that they would be added under.")
