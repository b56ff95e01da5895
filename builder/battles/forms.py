from typing import Any

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest

from builder.accounts.visitors import viewer_of
from builder.battles.models import Side
from builder.battles.services.results import Result
from builder.listpage.pages import ListPage, list_page_at
from builder.lists import queries

KEEP, NONE = "keep", "none"
#: The most recently edited lists are offered. Any other can be given by its address.
MOST_OFFERED = 200


class SideForm(forms.Form):
    def __init__(self, request: HttpRequest, side: Side, game: str, player: str) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        self.fields["player"] = forms.CharField(
            label="Player's name", required=False, max_length=settings.LIMITS.name, initial=player
        )
        lists = queries.kept(viewer_of(request)).filter(ruleset__game__key=game, empty=False)
        choices = [(one.get_absolute_url(), one.name) for one in lists[:MOST_OFFERED]]
        choices.append((NONE, "No list: only keep the score"))
        if side.document:
            choices.insert(0, (KEEP, f"{side.title}, as it is on the table"))
        self.fields["fleet"] = forms.ChoiceField(label="List", required=False, choices=choices)
        self.fields["link"] = forms.CharField(label="Or a list's share link", required=False)

    def clean(self) -> dict[str, Any]:
        """Adds `address`, which is KEEP, NONE or a list's, and for the last its `page`."""
        given = self.cleaned_data
        address = given.get("link") or given.get("fleet") or KEEP
        page: ListPage | None = None
        if address not in (KEEP, NONE):
            try:
                page = list_page_at(self.request, address)
            except Http404:
                self.add_error("link", "No list is shared at that link. Ask for a new one.")
        return {**given, "address": address, "page": page}


class ResultForm(forms.Form):
    first = forms.FloatField()
    second = forms.FloatField()
    winner = forms.ChoiceField(choices=[(key, key) for key in ("0", "1", "draw")], required=False)

    def result(self) -> Result:
        first, second, winner = (self.cleaned_data[name] for name in self.fields)
        if not winner:
            return Result.by_score(first, second)
        return Result((first, second), None if winner == "draw" else int(winner))
