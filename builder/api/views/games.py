"""Games, their rule sets, and the rule sets' entries."""

from functools import cached_property
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from builder.accounts.viewer import Viewer
from builder.api.serializers import games as serializers
from builder.api.views.base import ApiViewSet
from builder.games import rules_page, services
from rules import store
from rules.engine.protocol import Reference
from rules.models import RuleSet


def get_ruleset(viewer: Viewer, key: str, version: int) -> RuleSet:
    ruleset = services.named(viewer, key, version)
    if ruleset is None:
        raise Http404
    return ruleset


@extend_schema_view(
    list=extend_schema("games", description="The games, each with the rule sets that you may see.")
)
class GameViewSet(ListModelMixin, ApiViewSet):
    permission_classes = [AllowAny]
    serializer_class = serializers.Game

    def get_queryset(self) -> Any:
        by_game: dict[str, list[RuleSet]] = {}
        for ruleset in services.visible(self.viewer):
            by_game.setdefault(ruleset.game.key, []).append(ruleset)
        return [{"game": rulesets[0].game, "rulesets": rulesets} for rulesets in by_game.values()]


@extend_schema_view(
    retrieve=extend_schema(
        "ruleset", description="A rule set's rules and charts. `key` is the rule set's id."
    )
)
class RuleSetViewSet(RetrieveModelMixin, ApiViewSet):
    permission_classes = [AllowAny]
    serializer_class = serializers.Reference
    lookup_url_kwarg = "version"
    lookup_value_converter = "int"

    def get_object(self) -> dict[str, Any]:
        ruleset = get_ruleset(self.viewer, **self.kwargs)
        reference, articles = store.evaluator(ruleset).reference, rules_page.articles(ruleset)
        return {"ruleset": ruleset, "reference": reference, "articles": articles}


@extend_schema_view(
    list=extend_schema(
        "entries", description="A rule set's ships and units.", parameters=[serializers.EntrySearch]
    )
)
class EntryViewSet(ListModelMixin, ApiViewSet):
    permission_classes = [AllowAny]
    serializer_class = serializers.Entry
    lookup_url_kwarg = "entry_key"
    lookup_value_converter = "path"

    @cached_property
    def reference(self) -> Reference:
        return store.evaluator(get_ruleset(self.viewer, **self.kwargs)).reference

    def get_queryset(self) -> Any:
        return services.entries(self.reference, **self.validated_query(serializers.EntrySearch))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return list(map(self.reference.priced, super().paginate_queryset(queryset) or ()))

    @extend_schema("entry", responses=serializers.EntryDetail)
    def retrieve(self, request: Request, key: str, version: int, entry_key: str) -> Response:
        """An entry with its stat block."""
        page = store.evaluator(get_ruleset(self.viewer, key, version)).reference.page(entry_key)
        if page is None:
            raise Http404
        return Response(serializers.EntryDetail(page).data)
