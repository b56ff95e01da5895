from datetime import datetime
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from builder.api.serializers.files import ref
from rules.engine import listfile
from rules.engine.roster import Roster, Value
from rules.engine.text import listed
from rules.engine.verdict import Verdict


class Shape(serializers.Serializer[Any]):
    pass


class Body(Shape):
    def to_internal_value(self, data: Any) -> Any:
        """Refuses unknown keys, since passing over a misspelt one would do something else."""
        for key in data if isinstance(data, dict) else ():
            if key not in self.fields:
                message = f"The key “{key[:60]}” is unknown. The keys are {listed(self.fields)}."
                raise serializers.ValidationError({"non_field_errors": [message]})
        return super().to_internal_value(data)


def text(**options: Any) -> serializers.CharField:
    """Optional text, kept as it was sent."""
    return serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, **options)


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


@extend_schema_field(ref("ListFile"))
class ListFileField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Roster) -> dict[str, Any]:
        return listfile.dump(value)


@extend_schema_field(ref("Verdict"))
class VerdictField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Verdict) -> dict[str, Any]:
        return value.as_json()


@extend_schema_field(ref("Values"))
class ValuesField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: dict[str, Value]) -> dict[str, Value]:
        return value

    def to_internal_value(self, data: Any) -> dict[str, Value]:
        document = {"game": "any", "settings": data, "selections": []}
        return dict(listfile.parse(document, settings.LIMITS).settings)


class MomentField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        if value.tzinfo is None:
            raise serializers.ValidationError("End the time with an offset, such as Z or +01:00.")
        return super().enforce_timezone(value)
