from django.urls import URLPattern, URLResolver, include, path

from builder.houserules.forms import entries, terms
from builder.houserules.views import changes, drafts, rulesets, spreadsheets, uploads


def form(route: str, maker: drafts.FormMaker, name: str, back: str) -> URLPattern:
    return path(route, drafts.edit, {"form": maker, "back": back}, name=name)


ruleset = [
    path("", drafts.entry_list, name="house-draft"),
    path("constraints/", drafts.constraint_list, name="house-constraints"),
    path("prices/", drafts.price_list, name="house-prices"),
    path("revise/", rulesets.revise, name="house-revise"),
    path("publish/", rulesets.publish, name="house-publish"),
    path("discard/", rulesets.discard, name="house-discard"),
    path("spreadsheet/", spreadsheets.upload, name="house-spreadsheet"),
    path("entries.csv", spreadsheets.download, {"extension": "csv"}, name="house-csv"),
    path("entries.xlsx", spreadsheets.download, {"extension": "xlsx"}, name="house-xlsx"),
    path("priced/<path:key>/", drafts.priced, name="house-priced"),
    form("name/", terms.NameForm, "house-name", "house-draft"),
    form("new/", entries.NewEntryForm, "house-new-entry", "house-draft"),
    form("entries/<path:key>/", entries.EntryForm, "house-entry", "house-draft"),
    form("ban/", entries.BanForm, "house-ban", "house-constraints"),
    form("constraints/<path:key>/", terms.ConstraintForm, "house-constraint", "house-constraints"),
    form("prices/<path:key>/", terms.PriceForm, "house-price", "house-prices"),
    form("rates/<path:key>/", terms.RatesForm, "house-rates", "house-prices"),
    form("settings/<path:key>/", terms.SettingForm, "house-setting", "house-prices"),
]

club: list[URLPattern | URLResolver] = [
    path("", rulesets.index, name="house-rules"),
    path("upload/", uploads.upload, name="house-upload"),
    path("<int:ruleset_id>/", include(ruleset)),
]

urlpatterns = [
    path("clubs/<slug:club_id>/rules/", include(club)),
    path("rules/<slug:key>/<int:version>/changes/", changes.changes, name="rule-changes"),
]
