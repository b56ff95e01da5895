"""The miniatures that the user owns."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.errors import conflict_response
from builder.api.serializers import collections as serializers
from builder.api.views.base import ApiViewSet
from builder.api.views.lists import CONFLICT
from builder.collection import services, shared
from builder.collection.edits import CountEdit, CountsChanged
from builder.collection.models import Collection
from builder.collection.stocktakes import Stocktake, stocktake_of
from builder.lists.edits.conflicts import Clash

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="An edit with a key already used does nothing."
)


class StocktakeViewSet(ApiViewSet):
    @cached_property
    def stocktake(self) -> Stocktake:
        return stocktake_of(self.viewer, self.kwargs["game"])


@extend_schema_view(
    list=extend_schema("collections", description="One for each game in which you have counted.")
)
class CollectionViewSet(ListModelMixin, StocktakeViewSet):
    serializer_class = serializers.Collection
    lookup_url_kwarg = "game"

    def get_queryset(self) -> QuerySet[Collection]:
        return services.owned(self.viewer).order_by("game")

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return [_counted_once(row) for row in super().paginate_queryset(queryset) or ()]

    @extend_schema("collection")
    def retrieve(self, request: Request, game: str) -> Response:
        """What you own for a game, under any of its rule sets."""
        found = {"game": game, "counts": self.stocktake.counts}
        return Response(serializers.Collection(found).data)

    @extend_schema(
        "edit_collection",
        parameters=[IDEMPOTENCY_KEY],
        request=serializers.CollectionEdit,
        responses={200: serializers.Collection, 409: CONFLICT},
    )
    @action(detail=True, methods=["post"], url_path="edits")
    def edit(self, request: Request, game: str) -> Response:
        """Set or step some counts. The others stay as they are."""
        kinds, key = self.stocktake.kinds, request.headers.get("Idempotency-Key", "")
        edit = CountEdit(**self.validated_body(serializers.CollectionEdit)).by_miniature(kinds)
        try:
            row = services.change(self.viewer, game, edit.apply, key)
        except CountsChanged as changed:
            clashes = [
                Clash(str(kinds[miniature]), str(theirs), str(yours))
                for miniature, (theirs, yours) in changed.clashes.items()
            ]
            return conflict_response(changed, clashes)
        return Response(serializers.Collection(_counted_once(row)).data)


@extend_schema_view(
    list=extend_schema("miniatures", description="All that a game has, by fleet and name.")
)
class MiniatureViewSet(ListModelMixin, StocktakeViewSet):
    serializer_class = serializers.Miniature

    def get_queryset(self) -> Any:
        counts = self.stocktake.counts
        return [
            {**vars(kind), "entries": [e.key for e in kind.entries], "count": counts.get(key, 0)}
            for key, kind in self.stocktake.kinds.items()
        ]


def _counted_once(row: Collection) -> dict[str, Any]:
    return {"game": row.game, "counts": shared.once_each(row.game, row.counts)}
