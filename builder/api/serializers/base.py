from typing import Any

from rest_framework import serializers

from rules.engine.text import listed

Serializer = serializers.Serializer[Any]


class StrictSerializer(Serializer):
    def to_internal_value(self, data: Any) -> Any:
        """Refuses unknown keys, so that a misspelt one is not silently ignored."""
        for key in data if isinstance(data, dict) else ():
            if key not in self.fields:
                message = f"The key “{key[:60]}” is unknown. The keys are {listed(self.fields)}."
                raise serializers.ValidationError({"non_field_errors": [message]})
        return super().to_internal_value(data)
