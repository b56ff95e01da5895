from typing import Any

from django import forms

from builder.clubs.services.library import Search


class NameForm(forms.Form):
    name = forms.CharField(label="Club name", max_length=200)


class CommentForm(forms.Form):
    text = forms.CharField(label="Your comment", widget=forms.Textarea({"rows": 3}))


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False)
    game = forms.ChoiceField(required=False)
    fleet = forms.CharField(label="Fleet or level", required=False)
    size = forms.FloatField(label="Points", required=False)
    legal = forms.NullBooleanField(
        label="Legality",
        required=False,
        widget=forms.Select(choices=[("", "Any"), ("true", "Legal"), ("false", "Not legal")]),
    )
    owner = forms.CharField(required=False)
    ship = forms.CharField(label="Ship or unit", required=False)

    def __init__(self, data: Any, games: dict[str, str]) -> None:
        super().__init__(data)
        self.fields["game"] = forms.ChoiceField(required=False, choices={"": "Any", **games})

    def search(self) -> Search:
        """The search to run. A filter that is not valid is left out of it."""
        self.is_valid()
        return Search(**self.cleaned_data)
