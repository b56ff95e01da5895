from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer


class Comment(Serializer):
    id = s.IntegerField()
    author = s.CharField(source="author.username")
    text = s.CharField()
    created_at = s.DateTimeField()


class NewComment(StrictSerializer):
    text = s.CharField()
