from rest_framework import serializers as s

from builder.api.serializers.base import Serializer
from builder.api.serializers.fields import (
    ListFileField,
    VerdictField,
    text,
)
from builder.api.serializers.games import RuleSet
from builder.exports import pdf
from builder.exports.exporters import EXPORTERS


class ListSummary(Serializer):
    id = s.CharField()
    name = s.CharField()
    headline = s.CharField()
    legal = s.BooleanField()
    unchecked = s.BooleanField(help_text="A saved roster without its data. It is never “legal”.")
    total = s.CharField()
    terms = s.CharField(help_text="What “legal” rests on.")
    size = s.FloatField(help_text="The points limit, or else the total.")
    ruleset = RuleSet(allow_null=True)
    updated_at = s.DateTimeField()


class Content(Serializer):
    file = ListFileField(source="roster")
    verdict = VerdictField()


class ListDetail(Content):
    id = s.CharField(source="revision.fleet_list_id")
    revision = s.IntegerField(source="revision.number")
    binned_at = s.DateTimeField(source="revision.fleet_list.binned_at", allow_null=True)
    event = s.CharField(source="format.event_id", allow_null=True)
    format = s.IntegerField(source="format.pk", allow_null=True)


class Revision(Serializer):
    number = s.IntegerField()
    summary = s.CharField()
    created_at = s.DateTimeField()


class ListSearch(Serializer):
    q = text()
    binned = s.BooleanField(default=False, help_text="Look in the bin instead.")


class Export(Serializer):
    type = s.ChoiceField(list(EXPORTERS), default="json")
    layout = s.ChoiceField(pdf.LAYOUTS, default=pdf.Page.layout)
    paper = s.ChoiceField(list(pdf.PAPERS), default=pdf.Page.paper)
    glossary = s.BooleanField(
        default=None,
        allow_null=True,
        help_text="End a PDF with the rules that the list uses. By default, cards do.",
    )


class RevisionExport(Export):
    revision = s.IntegerField(required=False, min_value=1, help_text="By default, the newest.")
