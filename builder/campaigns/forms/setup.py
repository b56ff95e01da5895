"""An organiser's forms: a new campaign, its rules and its places."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby
from typing import Any

from django import forms
from django.conf import settings
from django.db.models import QuerySet

from builder.campaigns.forms.fields import KeyedForm, form_field, whole_number
from builder.campaigns.services import campaigns
from builder.campaigns.services.book import Book
from rules.engine.campaign import terms
from rules.engine.campaign.amendments import MOST_NAME
from rules.engine.campaign.setup import MOST, MOST_PLACES, MOST_RESOURCES, Place, Resource, Setup
from rules.models import RuleSet

SPARE_PLACES = 3
Section = tuple[str, list[forms.BoundField]]


class CampaignForm(KeyedForm):
    name = forms.CharField(label="Campaign name", max_length=200)
    ruleset = forms.ModelChoiceField(
        RuleSet.objects.none(), label="Game and rule set", empty_label="Choose…"
    )
    players = whole_number(2, settings.LIMITS.campaign_players, label="Players expected", initial=4)
    own_places = forms.BooleanField(
        label="Start with the game's own places to hold",
        required=False,
        initial=True,
        help_text="If it has any. Places, resources and figures can all be changed afterwards.",
    )

    def __init__(self, data: Any, rulesets: QuerySet[RuleSet]) -> None:
        super().__init__(data)
        self.fields["ruleset"].queryset = rulesets  # type: ignore[attr-defined]


class SetupForm(forms.Form):
    """Changes a part of the setup, and carries the version that it showed."""

    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, book: Book) -> None:
        super().__init__(data, initial={"seen": campaigns.version_of(book.campaign)})
        self.book, self.setup = book, book.rules.setup
        self.layout: list[tuple[str, list[str]]] = []

    def section(self, title: str, fields: dict[str, forms.Field]) -> None:
        self.fields |= fields
        self.layout.append((title, list(fields)))

    @property
    def sections(self) -> list[Section]:
        return [(title, [self[name] for name in names]) for title, names in self.layout if names]

    def row(self, key: str) -> dict[str, Any]:
        """The values of one resource or place. An empty number is 0."""
        own = (
            (k.partition(".")[2], v)
            for k, v in self.cleaned_data.items()
            if k.startswith(f"{key}.")
        )
        return {"key": key} | {name: 0 if value is None else value for name, value in own}

    def changed(self) -> Setup:
        raise NotImplementedError

    def spare_keys(self, prefix: str) -> Iterator[str]:
        taken = {one.key for one in self.setup.resources} | {one.key for one in self.setup.places}
        return (key for n in count(1) if (key := f"{prefix}-{n}") not in taken)


def _name(value: str) -> forms.Field:
    return forms.CharField(label="Name", max_length=MOST_NAME, required=False, initial=value)


def _amount(label: str, value: int) -> forms.Field:
    return whole_number(-MOST, MOST, label=label, required=False, initial=value)


class RulesForm(SetupForm):
    def __init__(self, data: Any, book: Book) -> None:
        super().__init__(data, book)
        rules, setup = book.rules, self.setup
        name = forms.CharField(label="Campaign name", max_length=200, initial=book.campaign.name)
        self.section("The campaign", {"name": name})
        self.start = terms.start_fields(rules, book.campaign.ruleset.game.key)
        self.section("A starting list", {f"start:{one.key}": form_field(one) for one in self.start})
        for field in (self.fields[f"start:{one.key}"] for one in self.start):
            field.required, field.help_text = False, ""
        spare = Resource(next(self.spare_keys("resource")), "")
        self.resources = (*setup.resources, spare)[:MOST_RESOURCES]
        for one in self.resources:
            fields = {
                "name": _name(one.name),
                "start": _amount("To start with", one.start),
                "income": _amount(f"Each {rules.turn_noun}", one.income),
            }
            title = f"Resource: {one.name}" if one.name else "Another resource"
            self.section(title, {f"{one.key}.{name}": field for name, field in fields.items()})
        for group, figures in groupby(rules.figures, lambda figure: figure.group):
            fields = {
                f"figure:{one.key}": whole_number(
                    one.least, MOST, label=one.label, initial=rules.figure[one.key]
                )
                for one in figures
            }
            self.section(group, fields)

    def changed(self) -> Setup:
        given, rows = self.cleaned_data, (self.row(one.key) for one in self.resources)
        return replace(
            self.setup,
            resources=tuple(Resource(**row) for row in rows if row["name"]),
            start={one.key: given[f"start:{one.key}"] for one in self.start},
            figures={one.key: given[f"figure:{one.key}"] for one in self.book.rules.figures},
        )


class PlacesForm(SetupForm):
    def __init__(self, data: Any, book: Book) -> None:
        super().__init__(data, book)
        setup, keys, traits = self.setup, self.spare_keys("place"), book.rules.place_traits
        self.places = (*setup.places, *(Place(next(keys), "") for _ in range(SPARE_PLACES)))[
            :MOST_PLACES
        ]
        resources = {"": setup.money.name} | {one.key: one.name for one in setup.resources[1:]}
        for one in self.places:
            fields = {
                "name": _name(one.name),
                "income": _amount(f"Yield each {book.rules.turn_noun}", one.income),
            }
            menus = (
                ("resource", "Of", resources),
                ("trait", "Special rule", {"": "None", **traits}),
            )
            for name, label, choices in (menu for menu in menus if len(menu[2]) > 1):
                fields[name] = forms.ChoiceField(
                    label=label, choices=choices, required=False, initial=getattr(one, name)
                )
            self.section(
                one.name or "Another place", {f"{one.key}.{k}": v for k, v in fields.items()}
            )

    def changed(self) -> Setup:
        rows = (self.row(one.key) for one in self.places)
        return replace(self.setup, places=tuple(Place(**row) for row in rows if row["name"]))
