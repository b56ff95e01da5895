"""A serializer for each kind of edit, derived from its dataclass in `edits.KINDS`."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, get_args, get_origin, get_type_hints

from drf_spectacular.utils import (
    PolymorphicProxySerializer,
    extend_schema_field,
    extend_schema_serializer,
)
from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.api.serializers.fields import ValuesField, text
from builder.api.serializers.lists import ListDetail
from builder.lists import edits

Field = s.Field[Any, Any, Any, Any]
#: The editor's form takes numbers of up to nine digits, and so does the API.
MAX_NUMBER = 999_999_999


class DataclassSerializer(StrictSerializer):
    dataclass: ClassVar[Any]

    def get_fields(self) -> dict[str, Field]:
        types = get_type_hints(self.dataclass)
        derived = {f.name: _field(f, types[f.name]) for f in dataclasses.fields(self.dataclass)}
        return derived | super().get_fields()

    def validate(self, attrs: dict[str, Any]) -> Any:
        """Gives an instance of the dataclass in place of the usual dict."""
        names = {field.name for field in dataclasses.fields(self.dataclass)}
        return self.dataclass(**{name: attrs[name] for name in names & attrs.keys()})


class EditSerializer(DataclassSerializer):
    def get_fields(self) -> dict[str, Field]:
        op = extend_schema_field({"type": "string", "const": self.dataclass.op})(s.CharField())  # type: ignore[type-var]
        return {"op": op, **super().get_fields()}


@extend_schema_serializer(exclude_fields=["id", "entry", "count", "name", "notes", "values"])
class UndoRedoSerializer(EditSerializer):
    # Release 0.1 took these keys with `undo` and `redo` and ignored them, so clients may send them.
    id = text()
    entry = text()
    count = s.IntegerField(required=False, min_value=1)
    name = text()
    notes = text()
    values = ValuesField(required=False)


class Operation(Serializer):
    def get_fields(self) -> dict[str, Field]:
        return {"op": s.ChoiceField(list(edits.KINDS))}


class Edited(Serializer):
    summary = s.CharField(help_text="What was done. Empty if the list was already that way.")
    list = ListDetail(source="evaluated")


def parse_edit(data: Any) -> edits.Edit:
    """Raises ValidationError if a request's body is not an edit."""
    operation = Operation(data=data)
    operation.is_valid(raise_exception=True)
    serializer = serializer_for(edits.KINDS[operation.validated_data["op"]])(data=data)
    serializer.is_valid(raise_exception=True)
    edit: edits.Edit = serializer.validated_data
    return edit


@cache
def serializer_for(dataclass: type) -> type[DataclassSerializer]:
    """Its name and docstring become those of its component in the OpenAPI schema."""
    name, base = dataclass.__name__, DataclassSerializer
    if issubclass(dataclass, edits.Edit):
        name += "Edit"
        base = UndoRedoSerializer if dataclass in (edits.Undo, edits.Redo) else EditSerializer
    return type(name, (base,), {"dataclass": dataclass, "__doc__": dataclass.__doc__})


ANY_EDIT = PolymorphicProxySerializer(
    "Edit", {op: serializer_for(kind) for op, kind in edits.KINDS.items()}, "op"
)


def _field(field: dataclasses.Field[Any], annotation: Any) -> Field:
    if isinstance(annotation, UnionType):
        # In a dataclass None means "left out", so JSON leaves the key out and null is refused.
        (annotation,) = set(get_args(annotation)) - {NoneType}
    required = field.default is field.default_factory is dataclasses.MISSING
    options: dict[str, Any] = {"required": required, "help_text": field.metadata.get("help")}
    if annotation is str:
        return s.CharField(allow_blank=not required, trim_whitespace=False, **options)
    if annotation is int:
        return s.IntegerField(min_value=0, max_value=MAX_NUMBER, **options)
    if annotation is bool:
        return s.BooleanField(**options)
    if get_origin(annotation) is Mapping:
        return ValuesField(**options)
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return serializer_for(annotation)(**options)
    raise TypeError(f"The API has no field for {field.name}: {annotation}.")
