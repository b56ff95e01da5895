from collections.abc import Sequence
from typing import Any

from django import forms

from builder.events.models import Player
from builder.tournaments.engine.scoring import Outcome, Result
from builder.tournaments.models import VICTORY_POINTS
from builder.tournaments.services.results import result_from


class ScoresForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    first = forms.DecimalField(**VICTORY_POINTS, required=False)
    second = forms.DecimalField(**VICTORY_POINTS, required=False)

    def result(self) -> Result:
        given = self.cleaned_data
        return result_from(given.get("outcome", ""), given["first"], given["second"])


class ResultForm(ScoresForm):
    def __init__(self, *args: Any, players: Sequence[Player], cut: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        first, second = players
        self.fields["first"].label, self.fields["second"].label = str(first), str(second)
        outcomes: dict[Any, str] = {
            "": "By the victory points",
            Outcome.FIRST: f"{first} won",
            Outcome.SECOND: f"{second} won",
            **({} if cut else {Outcome.DRAW: "A draw"}),
            Outcome.FIRST_FORFEITS: f"{first} forfeited",
            Outcome.SECOND_FORFEITS: f"{second} forfeited",
            Outcome.BOTH_FORFEIT: "Both forfeited",
        }
        choices = [(str(key), label) for key, label in outcomes.items()]
        self.fields["outcome"] = forms.ChoiceField(label="Result", choices=choices, required=False)
