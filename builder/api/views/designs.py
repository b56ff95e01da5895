"""What the edits `add-design` and `add-again` can add."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.mixins import ListModelMixin

from builder.api.serializers import designs as serializers
from builder.api.views.base import ApiViewSet
from builder.api.views.lists import get_revision
from builder.lists import designs, prices
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import Design
from rules.engine import edits


@extend_schema_view(
    list=extend_schema(
        "designs",
        description="Your saved designs, by name. The edit `add-design` adds one to a list.",
        parameters=[serializers.DesignSearch],
    )
)
class DesignViewSet(ListModelMixin, ApiViewSet):
    serializer_class = serializers.Design

    def get_queryset(self) -> QuerySet[Design]:
        if game := self.validated_query(serializers.DesignSearch).get("game"):
            return designs.saved(self.viewer, game)
        return Design.objects.filter(self.viewer.owns())


@extend_schema_view(
    list=extend_schema(
        "used_before",
        description="Lines that you have named and priced before. The edit `add-again` adds one.",
        parameters=[serializers.Place],
    )
)
class UsedBeforeViewSet(ListModelMixin, ApiViewSet):
    serializer_class = serializers.UsedBefore

    def get_queryset(self) -> Any:
        evaluated = evaluate_revision(get_revision(self.viewer, self.kwargs["list_id"]))
        place = edits.get(evaluated.roster, self.validated_query(serializers.Place)["id"])
        return prices.used_before(self.viewer, evaluated, place.id)
