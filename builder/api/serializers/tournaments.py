from typing import Any

from rest_framework import serializers

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.tournaments import limits
from builder.tournaments.engine.scoring import Outcome
from builder.tournaments.engine.tie_breaks import TieBreak
from builder.tournaments.models import POINTS, VICTORY_POINTS, System
from builder.tournaments.services.games import State
from builder.tournaments.services.rounds import CLOCK_ACTIONS

OUTCOMES = [one.value for one in Outcome]
GAME_STATES = [one.value for one in State]
TIE_BREAKS = [one.value for one in TieBreak]


def points(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(**POINTS, min_value=0, coerce_to_string=False, **options)


def victory_points(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(**VICTORY_POINTS, coerce_to_string=False, **options)


def row_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)


class Contestant(Serializer):
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField(source="__str__")


class GameResult(Serializer):
    outcome = serializers.ChoiceField(OUTCOMES)
    victory_points = serializers.ListField(child=victory_points(), source="scores")


class PairedGame(Serializer):
    id = serializers.IntegerField(source="pairing.pk")
    round = serializers.IntegerField(source="pairing.round.number")
    table = serializers.IntegerField(source="pairing.table", allow_null=True)
    first = Contestant(source="pairing.first")
    second = Contestant(source="pairing.second", allow_null=True, help_text="Null for a bye.")
    state = serializers.ChoiceField(GAME_STATES)
    result = GameResult(allow_null=True)
    last_report = serializers.IntegerField(help_text="Send it as `seen`. 0 if there is none.")


class GameReport(Serializer):
    id = serializers.IntegerField(source="pk")
    side = serializers.IntegerField(allow_null=True, help_text="0, 1, or null for an organiser.")
    result = GameResult(allow_null=True, help_text="Null if an organiser cleared it.")
    made_at = serializers.DateTimeField()


class ListChoice(Serializer):
    made = serializers.BooleanField()
    submission = serializers.IntegerField(
        source="chosen.pk", allow_null=True, help_text="Null while it is hidden from you."
    )


class PairedGameDetail(PairedGame):
    reports = GameReport(many=True)
    lists = ListChoice(many=True)


class NewGameReport(StrictSerializer):
    seen = serializers.IntegerField(help_text="The game's `last_report`.")
    first = victory_points(default=None, allow_null=True)
    second = victory_points(default=None, allow_null=True)
    outcome = serializers.ChoiceField(
        OUTCOMES, required=False, help_text="Without it, the victory points decide."
    )
    as_organiser = serializers.BooleanField(default=False, help_text="For one's own game.")
    clear = serializers.BooleanField(default=False, help_text="For organisers.")


class NewListChoice(StrictSerializer):
    submission = row_id()


class RoundFilter(Serializer):
    round = serializers.IntegerField(required=False)


class Round(Serializer):
    number = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
    cut = serializers.BooleanField(source="slots")
    scenario = serializers.CharField(allow_blank=True)
    format = serializers.IntegerField(source="format_id", allow_null=True)
    minutes = serializers.IntegerField()
    clock_started_at = serializers.DateTimeField(allow_null=True, help_text="Null unless it runs.")
    seconds_left = serializers.FloatField()
    published_at = serializers.DateTimeField(allow_null=True, help_text="Null for a draft.")
    seed = serializers.IntegerField()
    version = serializers.CharField(help_text="Send it as `seen`.")


class RoundDetail(Serializer):
    round = Round()
    games = PairedGame(many=True)
    warnings = serializers.ListField(child=serializers.CharField(), help_text="For organisers.")


class NewRound(StrictSerializer):
    number = serializers.IntegerField(help_text="A round that exists is given as it is.")
    cut = serializers.IntegerField(required=False, min_value=2, help_text="How many go through.")
    anyway = serializers.BooleanField(default=False, help_text="Pair though results are open.")


class SeenRound(StrictSerializer):
    seen = serializers.CharField(help_text="The round's `version`.")


class RoundChange(SeenRound):
    scenario = serializers.CharField(required=False, allow_blank=True)
    minutes = serializers.IntegerField(required=False)
    format = row_id(required=False, allow_null=True, help_text="Null lets each player choose.")


class ClockChange(SeenRound):
    clock = serializers.ChoiceField(CLOCK_ACTIONS)


class SeatChange(SeenRound):
    player = row_id()
    opponent = row_id(default=None, allow_null=True, help_text="Null for a bye.")
    table = serializers.IntegerField(default=None, allow_null=True)
    sits_out = serializers.BooleanField(default=False)


class Standing(Serializer):
    place = serializers.IntegerField()
    player = Contestant()
    dropped = serializers.BooleanField()
    points = serializers.FloatField(source="record.points")
    tally = serializers.ListField(child=serializers.IntegerField(), help_text="Won, drawn, lost.")
    strength_of_schedule = serializers.FloatField(source="record.schedule")
    victory_points = serializers.FloatField(source="record.victory_points")
    tie_broken_by = serializers.ChoiceField(TIE_BREAKS, source="tie.broken_by", allow_null=True)
    note = serializers.CharField(allow_blank=True)


class MarginBand(StrictSerializer):
    margin = victory_points(min_value=0)
    winner = points()
    loser = points()


class TournamentRules(Serializer):
    system = serializers.ChoiceField(System.values, required=False)
    win = points(required=False)
    draw = points(required=False)
    loss = points(required=False)
    bye_points = points(required=False, allow_null=True)
    bye_victory_points = victory_points(required=False)
    tie_breaks = serializers.ListField(child=serializers.ChoiceField(TIE_BREAKS), required=False)
    minutes = serializers.IntegerField(required=False, min_value=1, max_value=limits.MINUTES)
    tables = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=limits.TABLES
    )


class Tournament(TournamentRules):
    bands = MarginBand(many=True, source="scoring.bands")
    finished_at = serializers.DateTimeField(allow_null=True)
    version = serializers.IntegerField(help_text="Send it as `seen`.")


class TournamentChange(StrictSerializer, TournamentRules):
    seen = serializers.IntegerField(help_text="The tournament's `version`.")
    bands = MarginBand(many=True, required=False)


class Finishing(StrictSerializer):
    finished = serializers.BooleanField()


class EntrantChange(StrictSerializer):
    player = row_id()
    dropped = serializers.BooleanField(required=False)
    fixed_table = serializers.IntegerField(required=False, allow_null=True)
