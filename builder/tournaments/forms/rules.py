import re
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from builder.tournaments import limits
from builder.tournaments.engine.scoring import Band
from builder.tournaments.models import POINTS, VICTORY_POINTS, System, Tournament
from builder.tournaments.wording import TIE_BREAKS, figure

AWARD = r"([0-9]{1,3}(?:\.[0-9])?)"
#: Such as “5: 13-7”, or three cells pasted from a spreadsheet.
BAND = re.compile(rf"([0-9]{{1,9}}(?:\.[0-9]{{1,2}})?)\+?[\s:,;=]+{AWARD}[\s:,;/–—-]+{AWARD}")
ORDER = ("first_tie_break", "second_tie_break", "third_tie_break")
CHOICES = [*((key.value, name.capitalize()) for key, name in TIE_BREAKS.items()), ("", "None")]


class RulesForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    system = forms.ChoiceField(label="Pairing", choices=System.choices)
    minutes = forms.IntegerField(label="Minutes a round", min_value=1, max_value=limits.MINUTES)
    tables = forms.IntegerField(
        label="Tables in the hall",
        min_value=1,
        max_value=limits.TABLES,
        required=False,
        help_text="Empty for as many as there are games.",
    )
    win = forms.DecimalField(**POINTS, min_value=0)
    draw = forms.DecimalField(**POINTS, min_value=0)
    loss = forms.DecimalField(**POINTS, min_value=0)
    bands = forms.CharField(
        label="Or bands of victory-point margin",
        required=False,
        max_length=2_000,
        widget=forms.Textarea({"rows": 4}),
        help_text="One a line: the least margin, then the winner's and the loser's points, such as "
        "“0: 10-10” and “5: 13-7”. Bands replace win, draw and loss.",
    )
    bye_points = forms.DecimalField(
        **POINTS, label="Points", min_value=0, required=False, help_text="Empty for the best win's."
    )
    bye_victory_points = forms.DecimalField(**VICTORY_POINTS, label="Victory points")
    first_tie_break = forms.ChoiceField(label="First", choices=CHOICES, required=False)
    second_tie_break = forms.ChoiceField(label="Second", choices=CHOICES, required=False)
    third_tie_break = forms.ChoiceField(label="Third", choices=CHOICES, required=False)

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        initial = {
            name: figure(value) if isinstance(value, Decimal) else value
            for name, value in vars(tournament).items()
        }
        initial |= dict(zip(ORDER, [*tournament.tie_breaks, "", "", ""], strict=False))
        initial["bands"] = "\n".join("{}: {}-{}".format(*band) for band in tournament.bands)
        super().__init__(data, initial={**initial, "seen": tournament.version})

    def clean_bands(self) -> list[Band]:
        bands = []
        for line in filter(None, map(str.strip, self.cleaned_data["bands"].splitlines())):
            if not (found := BAND.fullmatch(line)):
                raise forms.ValidationError(f"Write “{line[:40]}” in the form “5: 13-7”.")
            bands.append(Band(*map(Decimal, found.groups())))
        return bands

    def values(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        order = [one for one in map(given.pop, ORDER) if one]
        return {**given, "tie_breaks": order}

    def groups(self) -> dict[str, list[forms.BoundField]]:
        names = {
            "Rounds": ("system", "minutes", "tables"),
            "Points for a game": ("win", "draw", "loss", "bands"),
            "For a bye, or a win by forfeit": ("bye_points", "bye_victory_points"),
            "Tie-breaks": ORDER,
        }
        return {title: [self[name] for name in group] for title, group in names.items()}
