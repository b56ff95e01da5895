from django.urls import URLPattern, URLResolver, include, path, register_converter

from builder.houserules.forms import entries, limits, terms
from builder.houserules.forms import own_games as parts
from builder.houserules.views import (
    changes,
    drafts,
    game_files,
    holdings,
    own_games,
    rulesets,
    spreadsheets,
    uploads,
)


class OwnerConverter:
    """One set of pages serves a club, by its id, and the player's own games, by an empty one."""

    regex = r"clubs/[-\w]+/rules|my-games"

    def to_python(self, value: str) -> str:
        return value.split("/")[1] if "/" in value else ""

    def to_url(self, value: str) -> str:
        return f"clubs/{value}/rules" if value else "my-games"


register_converter(OwnerConverter, "owner")


def form(route: str, maker: drafts.FormMaker, name: str, back: str) -> URLPattern:
    return path(route, drafts.edit, {"form": maker, "back": back}, name=name)


def part(route: str, maker: drafts.FormMaker, name: str, back: str) -> URLPattern:
    return path(route, drafts.edit_game, {"form": maker, "back": back}, name=name)


game = [
    path("", own_games.tab, {"name": "basics"}, name="game-basics"),
    path("weapons/", own_games.tab, {"name": "weapons"}, name="game-weapons"),
    path("traits/", own_games.tab, {"name": "traits"}, name="game-traits"),
    path("spreadsheet/", game_files.upload_to_draft, name="game-spreadsheet"),
    part("edit/", parts.GameForm, "game-edit", "game-basics"),
    part("new-faction/", parts.FactionForm, "game-new-faction", "game-basics"),
    part("factions/<path:key>/", parts.FactionForm, "game-faction", "game-basics"),
    part("new-stat/", parts.StatForm, "game-new-stat", "game-basics"),
    part("stats/<path:key>/", parts.StatForm, "game-stat", "game-basics"),
    part("new-unit/", parts.UnitForm, "game-new-unit", "house-draft"),
    part("units/<path:key>/", parts.UnitForm, "game-unit", "house-draft"),
    part("new-weapon/", parts.WeaponForm, "game-new-weapon", "game-weapons"),
    part("weapons/<path:key>/", parts.WeaponForm, "game-weapon", "game-weapons"),
    part("new-weapon-stat/", parts.WeaponStatForm, "game-new-weapon-stat", "game-weapons"),
    part("weapon-stats/<path:key>/", parts.WeaponStatForm, "game-weapon-stat", "game-weapons"),
    part("trait/", parts.TraitForm, "game-trait", "game-traits"),
]

ruleset: list[URLPattern | URLResolver] = [
    path("game/", include(game)),
    path("game.xlsx", game_files.download, name="game-xlsx"),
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
    form("limit/<slug:key>/", limits.LimitForm, "house-limit", "house-constraints"),
    form("constraints/<path:key>/", terms.ConstraintForm, "house-constraint", "house-constraints"),
    form("prices/<path:key>/", terms.PriceForm, "house-price", "house-prices"),
    form("rates/<path:key>/", terms.RatesForm, "house-rates", "house-prices"),
    form("settings/<path:key>/", terms.SettingForm, "house-setting", "house-prices"),
]

owner: list[URLPattern | URLResolver] = [
    path("", rulesets.index, name="house-rules"),
    path("add/", own_games.add, name="add-game"),
    path("blank/", own_games.blank, name="blank-game"),
    path("spreadsheet/", game_files.upload, name="game-upload"),
    path("upload/", uploads.upload, name="house-upload"),
    path("<int:ruleset_id>/", include(ruleset)),
]

urlpatterns = [
    path("<owner:club_id>/", include(owner)),
    path("my-games/<int:ruleset_id>/give/", holdings.give, name="give-game"),
    path("my-games/<int:ruleset_id>/delete/", holdings.delete, name="delete-game"),
    path(
        "example-game.xlsx",
        game_files.example_file,
        {"extension": "xlsx"},
        name="game-example-xlsx",
    ),
    path(
        "example-game.csv", game_files.example_file, {"extension": "csv"}, name="game-example-csv"
    ),
    path("rules/<slug:key>/<int:version>/changes/", changes.changes, name="rule-changes"),
]
