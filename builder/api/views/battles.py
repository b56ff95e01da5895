"""Battles, their sides, their moves and their results."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import battles as serializers
from builder.api.views.base import ApiViewSet
from builder.api.views.lists import get_revision
from builder.battles.models import Battle, Move
from builder.battles.services import battles, boards, moves, results, sent_moves, sides
from builder.battles.services.access import BattleAccess, battle_access, played_by
from builder.lists.evaluation import evaluate_revision
from rules.engine.table.layout import as_data


class BattleAccessViewSet(ApiViewSet):
    @property
    def access(self) -> BattleAccess:
        return battle_access(self.viewer, self.kwargs["battle_id"])

    def battle_reply(self, battle_id: str, status: int = 200) -> Response:
        at = battle_access(self.viewer, battle_id)
        return Response(serializers.Battle(at, context={"request": self.request}).data, status)

    def set_up(self, at: BattleAccess, number: int, body: dict[str, Any]) -> None:
        if body.get("list"):
            evaluated = evaluate_revision(get_revision(self.viewer, body["list"]))
            sides.set_list(at, number, evaluated, battles.source_of(evaluated))
        elif "list" in body:
            sides.set_list(at, number, None)
        if "player" in body:
            sides.set_player(at, number, body["player"])


@extend_schema_view(list=extend_schema("battles", description="Those in which you hold a side."))
class BattleViewSet(ListModelMixin, BattleAccessViewSet):
    serializer_class = serializers.Battle
    lookup_url_kwarg = "battle_id"

    def get_queryset(self) -> QuerySet[Battle]:
        return played_by(self.viewer)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = super().paginate_queryset(queryset) or ()
        return [BattleAccess(self.viewer, one, list(one.sides.all())) for one in page]

    @extend_schema(
        "start_battle", request=serializers.NewBattle, responses={201: serializers.Battle}
    )
    def create(self, request: Request) -> Response:
        """With a copy of your list as side 0. An untouched game of it is used again."""
        revision = get_revision(self.viewer, self.validated_body(serializers.NewBattle)["list"])
        battle = battles.start_afresh(
            self.viewer, evaluate_revision(revision), revision.fleet_list_id
        )
        return self.battle_reply(battle.pk, 201)

    @extend_schema("join_battle", request=serializers.Joining)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Take the free side of someone's battle."""
        body = self.validated_body(serializers.Joining)
        with transaction.atomic():
            at = sides.join(self.viewer, body["token"])
            if at.own.token == body["token"]:
                self.set_up(at, at.own.number, body)
        return self.battle_reply(at.battle.pk)

    @extend_schema("battle")
    def retrieve(self, request: Request, battle_id: str) -> Response:
        return self.battle_reply(battle_id)

    @extend_schema("change_battle", request=serializers.BattleSettings)
    def update(self, request: Request, battle_id: str) -> Response:
        """For the player who started it."""
        at, body = self.access, self.validated_body(serializers.BattleSettings)
        sides.allow_both_sides(at, body["both_sides"])
        return self.battle_reply(battle_id)

    @extend_schema("delete_battle")
    def destroy(self, request: Request, battle_id: str) -> Response:
        """An opponent, a tournament or a campaign keeps it, without your name."""
        battles.leave(self.access)
        return Response(status=204)

    @extend_schema("battle_layout", responses=serializers.Layouts)
    @action(detail=True)
    def layout(self, request: Request, battle_id: str) -> Response:
        """What each side tracks. A field that is at its default is left out."""
        return Response({"sides": [as_data(boards.layout_for(one)) for one in self.access.sides]})

    @extend_schema("battle_board", responses=serializers.Board)
    @action(detail=True)
    def board(self, request: Request, battle_id: str) -> Response:
        """The turn, the scores and every unit, after all the moves."""
        return Response(serializers.Board(boards.board_of(self.access.battle)).data)

    @extend_schema("confirm_result", request=serializers.BattleResult)
    @action(detail=True, methods=["put"])
    def result(self, request: Request, battle_id: str) -> Response:
        """The battle ends once both players have given the same one."""
        at, body = self.access, self.validated_body(serializers.BattleResult)
        results.confirm(at, results.Result(tuple(body["scores"]), body["winner"]))
        return self.battle_reply(battle_id)

    @extend_schema("reopen_battle", responses={204: None})
    @result.mapping.delete
    def reopen(self, request: Request, battle_id: str) -> Response:
        """Withdraw the result, so that the battle takes moves again."""
        results.reopen(self.access)
        return Response(status=204)


class SideViewSet(BattleAccessViewSet):
    serializer_class = serializers.Battle
    lookup_url_kwarg = "number"
    lookup_value_converter = "int"

    @extend_schema("change_side", request=serializers.SideChoice)
    def update(self, request: Request, battle_id: str, number: int) -> Response:
        """Your side, or one that nobody holds. What you leave out stays as it is."""
        if number > 1:
            raise Http404
        with transaction.atomic():
            self.set_up(self.access, number, self.validated_body(serializers.SideChoice))
        return self.battle_reply(battle_id)


@extend_schema_view(
    list=extend_schema(
        "moves", description="In the order of arrival.", parameters=[serializers.MoveSearch]
    )
)
class MoveViewSet(ListModelMixin, BattleAccessViewSet):
    serializer_class = serializers.Move

    def get_queryset(self) -> QuerySet[Move]:
        moves = self.access.battle.moves
        return moves.filter(version__gt=self.validated_query(serializers.MoveSearch)["after"])

    @extend_schema("make_move", request=serializers.NewMove, responses={201: serializers.Move})
    def create(self, request: Request, battle_id: str) -> Response:
        """An action with its inputs, plain changes, an advance or an undo."""
        at, sent = self.access, sent_moves.parse(self.validated_body(serializers.NewMove))
        return Response(serializers.Move(moves.record(at, sent)).data, 201)
