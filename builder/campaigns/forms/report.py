"""The form after a battle. It asks for what is left of each track, as the table shows it."""

from collections import Counter
from typing import Any, NamedTuple

from django import forms

from builder.campaigns.forms.fields import whole_number
from builder.campaigns.models import Engagement, Player
from builder.campaigns.services import reports
from builder.campaigns.services.book import Book
from rules.engine.campaign.reports import MOST_EXPERIENCE, MOST_STORY, Report, ShipReport
from rules.engine.campaign.setup import MOST
from rules.engine.campaign.ships import LOST, Ship

#: How many wounds can be added to a ship at one time.
NEW_WOUNDS = 3
Bound = list[forms.BoundField]


class ShipCard(NamedTuple):
    ship: Ship
    main: Bound
    #: What is seldom needed.
    more: Bound
    unfolded: bool


class ReportForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    winner = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    story = forms.CharField(
        label="The story, for the timeline",
        required=False,
        max_length=MOST_STORY,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, book: Book, engagement: Engagement, start: Report) -> None:
        super().__init__(data, initial={**vars(start), "seen": engagement.version})
        self.rules, self.fight = book.rules, reports.fight_of(book, engagement)
        self.players = [force.player for force in engagement.forces.all()]
        winners = [("", "A draw"), *((n, str(one)) for n, one in enumerate(self.players))]
        self.fields["winner"].choices = winners  # type: ignore[attr-defined]
        self.layout: dict[Ship, tuple[list[str], list[str]]] = {}
        if place := self.fight.place:
            label = f"The winner holds {place.name}"
            self.fields["takes_place"] = forms.BooleanField(label=label, required=False)
        for side, player in enumerate(self.players):
            self.fields[f"score-{side}"] = forms.FloatField(
                label=f"Score of {player}",
                min_value=-MOST,
                max_value=MOST,
                initial=_plain(start.scores[side]),
            )
            for one in self.rules.setup.resources:
                self.fields[f"spoils-{side}-{one.key}"] = whole_number(
                    -MOST,
                    MOST,
                    label=f"{one.name} for {player}",
                    required=False,
                    initial=start.spoils[side].get(one.key),
                )
            for ship in self.fight.ships[side]:
                self._add_ship(ship, self.fight.of(ship, start), side)

    def _add_ship(self, ship: Ship, told: ShipReport, side: int) -> None:
        main: dict[str, forms.Field] = {
            "fate": _menu("Fate", {"": "Came through", **self.rules.fates}, told.fate)
        }
        more: dict[str, forms.Field] = {}
        for gauge in self.rules.gauges(ship):
            marked = told.marks.get(gauge.key, 0)
            if gauge.boxed:
                label, value = f"{gauge.label} left, of {gauge.most}", gauge.most - marked
            elif self._asks_for(ship, gauge.key, marked):
                label, value = gauge.label, marked
            else:
                continue
            field = whole_number(0, gauge.most, label=label, initial=value)
            (main if gauge.fatal or marked else more)[f"mark-{gauge.key}"] = field
        enemies = {"": "Nobody"} | {one.key: one.label for one in self.fight.ships[1 - side]}
        for feat, label in self.rules.feats.items():
            (main if feat == LOST else more)[f"by-{feat}"] = _menu(
                label, enemies, told.by.get(feat, "")
            )
        for number in range(NEW_WOUNDS if ship.woundable and self.rules.wounds else 0):
            more[f"wound-{number}"] = _menu(
                f"Add a {self.rules.wound_noun}", {"": "None", **self.rules.wounds}, ""
            )
        more["experience"] = whole_number(
            0, MOST_EXPERIENCE, label="Extra experience", required=False, initial=told.experience
        )
        self.fields |= {f"{ship.key}-{name}": field for name, field in (main | more).items()}
        due = set(self.rules.suffered(ship, self.fight.brought[ship.key], told)) - {LOST}
        if due and not told.fate:
            main |= {
                f"by-{feat}": more.pop(f"by-{feat}") for feat in self.rules.feats if feat in due
            }
        self.layout[ship] = list(main), list(more)

    def _asks_for(self, ship: Ship, key: str, marked: int) -> bool:
        """A form that is sent keeps the wounds that it showed, whatever the table says by then."""
        if key not in self.rules.wounds:
            return True
        return f"{ship.key}-mark-{key}" in self.data if self.is_bound else bool(marked)

    @property
    def result(self) -> Bound:
        names = ("winner", "score-0", "score-1", "takes_place")
        return [self[name] for name in names if name in self.fields]

    @property
    def spoils(self) -> Bound:
        return [self[name] for name in self.fields if name.startswith("spoils-")]

    @property
    def sides(self) -> list[tuple[Player, list[ShipCard]]]:
        return [
            (one, list(map(self._card, own)))
            for one, own in zip(self.players, self.fight.ships, strict=True)
        ]

    def _card(self, ship: Ship) -> ShipCard:
        main, more = ([self[f"{ship.key}-{name}"] for name in names] for names in self.layout[ship])
        chosen = (one.value() for one in more if one.widget_type == "select")
        return ShipCard(ship, main, more, any(chosen) or any(one.errors for one in more))

    def report(self) -> Report:
        given, resources = self.cleaned_data, self.rules.setup.resources
        return Report(
            given["winner"],
            [given["score-0"], given["score-1"]],
            given.get("takes_place", True),
            {ship.key: self._ship_report(ship) for ship in self.layout},
            [
                {one.key: given[f"spoils-{side}-{one.key}"] or 0 for one in resources}
                for side in (0, 1)
            ],
            given["story"].replace("\r\n", "\n"),
        )

    def _ship_report(self, ship: Ship) -> ShipReport:
        def given(name: str) -> Any:
            return self.cleaned_data.get(f"{ship.key}-{name}")

        marks = Counter(filter(None, (given(f"wound-{number}") for number in range(NEW_WOUNDS))))
        for gauge in self.rules.gauges(ship):
            if (value := given(f"mark-{gauge.key}")) is not None:
                marks[gauge.key] += gauge.most - value if gauge.boxed else value
        by = {feat: enemy for feat in self.rules.feats if (enemy := given(f"by-{feat}"))}
        return ShipReport(given("fate"), dict(marks), by, given("experience") or 0)


def _menu(label: str, choices: dict[str, str], value: str) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, required=False, initial=value)


def _plain(score: float) -> float:
    return int(score) if score == int(score) else score
