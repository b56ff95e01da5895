from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.api.serializers.fields import text
from builder.events.models import PlayerState

STATES = tuple(one for one in PlayerState.values if one != PlayerState.ORGANISING)


class EventPlayer(Serializer):
    id = s.IntegerField()
    name = s.CharField(source="__str__")
    team = s.CharField(help_text="Their own club or team.")
    state = s.ChoiceField(STATES)
    guest = s.BooleanField()
    may_be_late = s.BooleanField(help_text="Leave to submit after the deadline or the reveal.")
    signed_up_at = s.DateTimeField(help_text="The waiting list is in this order.")
    promoted_at = s.DateTimeField(allow_null=True, help_text="From the waiting list.")
    checked_in_at = s.DateTimeField(allow_null=True)


class SignUp(StrictSerializer):
    team = text()


class NewEventPlayer(SignUp):
    name = s.CharField(help_text="A username if `account` is true.")
    account = s.BooleanField(default=False)


class EventPlayerChange(SignUp):
    name = s.CharField(required=False, help_text="Only for a player without an account.")
    give_place = s.BooleanField(required=False, help_text="Enters them, even past the cap.")
    checked_in = s.BooleanField(required=False)
    may_be_late = s.BooleanField(required=False)
