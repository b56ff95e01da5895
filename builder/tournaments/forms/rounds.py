from collections.abc import Iterable
from typing import Any

from django import forms

from builder.events.models import Event, Player
from builder.tournaments import limits
from rules.engine.text import fold

BYE, OUT = "bye", "out"


class PairForm(forms.Form):
    number = forms.IntegerField()
    cut = forms.IntegerField(required=False)
    anyway = forms.BooleanField(required=False)


class RoundForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    scenario = forms.CharField(
        max_length=200, required=False, widget=forms.TextInput({"list": "scenarios"})
    )
    minutes = forms.IntegerField(min_value=1, max_value=limits.MINUTES)

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["format"] = forms.ModelChoiceField(
            event.formats.all(), label="List", empty_label="Each player chooses", required=False
        )


class SeatForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, players: Iterable[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = "seat_%s"
        names = [(str(one.pk), str(one)) for one in sorted(players, key=lambda p: fold(str(p)))]
        others = [(BYE, "Nobody: a bye"), (OUT, "Nobody: sits this round out")]
        self.fields["player"] = forms.ChoiceField(choices=[("", "Choose"), *names])
        self.fields["opponent"] = forms.ChoiceField(
            label="Plays", choices=[("", "Choose"), *others, *names]
        )
        self.fields["table"] = forms.IntegerField(
            label="At table", min_value=1, max_value=limits.TABLES, required=False
        )


class FixedTableForm(forms.Form):
    table = forms.IntegerField(required=False)
