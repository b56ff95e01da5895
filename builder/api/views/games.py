from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.endpoint import Endpoint
from builder.api.serializers import games as shapes
from builder.games import services
from rules import store
from rules.models import RuleSet


class Rules(Endpoint):
    permission_classes = [AllowAny]

    def ruleset(self, key: str, version: int) -> RuleSet:
        ruleset = services.named(self.viewer, key, version)
        if ruleset is None:
            raise Http404
        return ruleset


class Games(Rules):
    @extend_schema("games", responses=shapes.Game(many=True))
    def get(self, request: Request) -> Response:
        """The games, each with the rule sets that you may see."""
        grouped: dict[str, list[RuleSet]] = {}
        for ruleset in services.visible(self.viewer):
            grouped.setdefault(ruleset.game.key, []).append(ruleset)
        games = [{"game": rulesets[0].game, "rulesets": rulesets} for rulesets in grouped.values()]
        return self.paged(games, shapes.Game)


class OneRuleSet(Rules):
    @extend_schema("ruleset", responses=shapes.Reference)
    def get(self, request: Request, key: str, version: int) -> Response:
        """A rule set's rules and charts. `key` is the rule set's id."""
        ruleset = self.ruleset(key, version)
        found = {"ruleset": ruleset, "reference": store.evaluator(ruleset).reference}
        return Response(shapes.Reference(found).data)


class Entries(Rules):
    @extend_schema("entries", parameters=[shapes.EntrySearch], responses=shapes.Entry(many=True))
    def get(self, request: Request, key: str, version: int) -> Response:
        """A rule set's ships and units."""
        reference = store.evaluator(self.ruleset(key, version)).reference
        found = services.entries(reference, **self.query(shapes.EntrySearch))
        return self.paged(found, shapes.Entry)


class OneEntry(Rules):
    @extend_schema("entry", responses=shapes.EntryDetail)
    def get(self, request: Request, key: str, version: int, entry_key: str) -> Response:
        """An entry with its stat block."""
        page = store.evaluator(self.ruleset(key, version)).reference.page(entry_key)
        if page is None:
            raise Http404
        return Response(shapes.EntryDetail(page).data)
