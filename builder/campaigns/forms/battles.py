"""Arranging a battle."""

from typing import Any

from django import forms

from builder.campaigns import viewmodel
from builder.campaigns.forms.fields import InputsForm, whole_number
from builder.campaigns.services.access import CampaignAccess
from rules.engine.campaign import terms

SIDES = ("attacker", "defender")


class BattleForm(InputsForm):
    def __init__(self, data: Any, at: CampaignAccess) -> None:
        book, rules = at.book, at.book.rules
        size, shared = terms.fields(rules, at.campaign.ruleset.game.key)
        super().__init__(data, tuple(shared))
        active = sorted(
            (one for one in book.enrolled if one.active), key=lambda one: one != at.player
        )
        players = [(one.pk, f"{one} · {one.title}") for one in active]
        first: dict[str, forms.Field] = {
            side: forms.TypedChoiceField(choices=players, coerce=int, initial=initial)
            for side, (initial, _) in zip(SIDES, (players * 2 or [(0, "")] * 2), strict=False)
        }
        if held := viewmodel.holdings(book):
            places = {
                one.place.key: f"{one.place.name} · {one.holder or 'unclaimed'}" for one in held
            }
            first["place"] = _menu("At stake", {"": "Nothing", **places})
        if rules.scenarios:
            scenarios = {one.sides[0]: one.name for one in rules.scenarios}
            first["scenario"] = _menu("Scenario", {"": "None", **scenarios})
        self.fields = first | self.fields
        for side in SIDES if size else ():
            assert size is not None
            self.fields[f"{side}_points"] = whole_number(
                size.minimum,
                size.maximum,
                label=f"{side.capitalize()}'s {size.label.lower()}",
                required=False,
                initial=None if rules.scenarios else size.value,
                help_text="Leave it empty for the scenario's own." * bool(rules.scenarios),
            )

    @property
    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            **{name: given[name] for name in (*SIDES, "place", "scenario") if name in given},
            "shared": self.values,
            "points": tuple(given.get(f"{side}_points") for side in SIDES),
        }


def _menu(label: str, choices: dict[str, str]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, required=False)
