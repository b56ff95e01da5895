from datetime import datetime
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from builder.api.components import ref
from rules.engine import listfile
from rules.engine.roster import Roster, Selection, Value
from rules.engine.verdict import Verdict


def text(**options: Any) -> serializers.CharField:
    """Optional text, kept as it was sent."""
    return serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, **options)


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


@extend_schema_field(ref("ListFile"))
class ListFileField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Roster) -> dict[str, Any]:
        return listfile.dump(value)


@extend_schema_field(ref("Selection"))
class SelectionField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Selection) -> dict[str, Any]:
        return listfile.dump_selection(value)


@extend_schema_field(ref("Verdict"))
class VerdictField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Verdict) -> dict[str, Any]:
        return value.as_json()


@extend_schema_field(ref("Values"))
class ValuesField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: dict[str, Value]) -> dict[str, Value]:
        return value

    def to_internal_value(self, data: Any) -> dict[str, Value]:
        # Values have the same rules and limits as the settings in a list file.
        document = {"game": "any", "settings": data, "selections": []}
        return dict(listfile.parse(document, settings.LIMITS).settings)


class OffsetDateTimeField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        if value.tzinfo is None:
            raise serializers.ValidationError("End the time with an offset, such as Z or +01:00.")
        return super().enforce_timezone(value)
