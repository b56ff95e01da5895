from typing import Any

from django.conf import settings
from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.battles.services import results
from builder.battles.services.access import BattleAccess
from builder.core.addresses import public_url
from rules.engine.table.board import Board as EngineBoard
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import OUT, Unit


class Change(StrictSerializer):
    unit = s.CharField()
    counter = s.CharField()
    how = s.ChoiceField(["set", "add"])
    value = s.IntegerField()


class NewMove(StrictSerializer):
    """Give one of `action`, `changes`, `stage` and `undoes`."""

    id = s.RegexField(
        r"^[A-Za-z0-9_-]{1,64}$", help_text="Yours to make up. A repeat does nothing."
    )
    side = s.IntegerField(min_value=0, max_value=1, required=False, help_text="By default, yours.")
    unit = s.CharField(required=False, help_text="The one whose action it is.")
    action = s.CharField(required=False)
    inputs = s.DictField(child=s.IntegerField(), required=False)
    changes = Change(many=True, required=False)
    stage = s.IntegerField(min_value=1, required=False, help_text="The board's stage, plus 1.")
    undoes = s.CharField(required=False, help_text="The id of a move.")
    clock = s.IntegerField(min_value=1, required=False, help_text="By default, after every move.")


class Move(Serializer):
    id = s.CharField(source="key")
    version = s.IntegerField(help_text="The battle's, when it arrived.")
    clock = s.IntegerField(help_text="Moves apply in the order of their clocks, and then ids.")
    side = s.IntegerField(allow_null=True)
    changes = Change(many=True)
    stage = s.IntegerField(allow_null=True)
    undoes = s.CharField(allow_blank=True)
    by = s.IntegerField(allow_null=True, help_text="The side whose player made it.")
    summary = s.CharField()
    made_at = s.DateTimeField(allow_null=True)


class MoveSearch(Serializer):
    after = s.IntegerField(min_value=0, max_value=10**9, default=0, help_text="A battle's version.")


class BattleResult(StrictSerializer):
    scores = s.ListField(child=s.FloatField(), min_length=2, max_length=2)
    winner = s.IntegerField(min_value=0, max_value=1, allow_null=True, help_text="Null for a draw.")


class Side(Serializer):
    number = s.IntegerField()
    player = s.CharField(allow_blank=True)
    title = s.CharField(allow_blank=True, help_text="Its list's. Empty if it has none.")
    held = s.BooleanField(help_text="If not, the other player runs it.")
    may_change = s.BooleanField(help_text="Whether you may make its moves.")
    confirmed = s.BooleanField(help_text="Whether its player has given the result.")
    token = s.CharField(allow_null=True, help_text="For `join/`, while the side is free.")
    join_url = s.CharField(allow_null=True)


class Battle(Serializer):
    id = s.CharField()
    name = s.CharField()
    caption = s.CharField(allow_blank=True)
    version = s.IntegerField(help_text="Goes up with every change.")
    updated_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)
    both_sides = s.BooleanField()
    your_side = s.IntegerField()
    sides = Side(many=True)
    result = BattleResult(allow_null=True, help_text="It is final once `finished_at` is set.")

    def to_representation(self, at: BattleAccess) -> Any:
        sides = [
            {
                **vars(side),
                "held": side.held,
                "may_change": at.may_change(side),
                "token": side.token if side.join_url else None,
                "join_url": public_url(self.context["request"], side.join_url)
                if side.join_url
                else None,
            }
            for side in at.sides
        ]
        more = {"your_side": at.own.number, "result": results.proposed(at.battle, at.sides)}
        return super().to_representation({**vars(at.battle), **more, "sides": sides})


class NewBattle(StrictSerializer):
    list = s.CharField(help_text="The id of one of your lists.")


class SideChoice(StrictSerializer):
    player = s.CharField(required=False, allow_blank=True, max_length=settings.LIMITS.name)
    list = s.CharField(required=False, allow_null=True, help_text="One of your lists, or null.")


class Joining(SideChoice):
    token = s.CharField(help_text="The last part of the link to join.")


class BattleSettings(StrictSerializer):
    both_sides = s.BooleanField(help_text="Whether each player may change either side.")


class Layouts(Serializer):
    sides = s.ListField(child=s.DictField(), help_text="Each side's units, counters and actions.")


class BoardUnit(Serializer):
    key = s.CharField()
    name = s.CharField()
    out = s.BooleanField()
    counters = s.DictField(child=s.IntegerField(), help_text="A track counts its marked boxes.")
    states = s.ListField(child=s.CharField())
    remarks = s.ListField(child=s.ListField(child=s.CharField(allow_blank=True)))
    actions = s.ListField(child=s.CharField(), help_text="The keys of those on offer now.")


class BoardSide(Serializer):
    score = s.FloatField()
    figures = s.ListField(child=s.ListField(child=s.CharField()))
    units = BoardUnit(many=True)


class Board(Serializer):
    stage = s.IntegerField(help_text="Counts each phase of each turn, from 0.")
    turn = s.IntegerField()
    phase = s.CharField(allow_blank=True)
    sides = BoardSide(many=True)

    def to_representation(self, board: EngineBoard) -> Any:
        sides = [
            {
                "score": board.score(number),
                "figures": [(f.label, t) for f in side.layout.figures if (t := side.text(f.text))],
                "units": [
                    _unit(side, u) for u in side.layout.units if side.work_out(u.shown, u.key)
                ],
            }
            for number, side in enumerate(board.sides)
        ]
        now = {"stage": board.stage, "turn": board.turn, "phase": board.phase}
        return super().to_representation({**now, "sides": sides})


def _unit(side: SideBoard, unit: Unit) -> dict[str, Any]:
    key = unit.key
    return {
        "key": key,
        "name": unit.label,
        "out": bool(side.value(key, OUT)),
        "counters": {one.key: side.marks.get((key, one.key), 0) for one in unit.counters},
        "states": [
            side.text(one.label, key) for one in unit.states if side.work_out(one.when, key)
        ],
        "remarks": [
            (one.label, text) for one in unit.remarks if (text := side.text(one.text, key))
        ],
        "actions": [one.key for one in unit.actions if side.work_out(one.shown, key)],
    }
