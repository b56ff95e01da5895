"""Rule sets in the admin, to read. They are changed through drafts, which check every edit."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules import models


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class WeaponInline(ReadOnly, admin.TabularInline[models.Weapon, models.Entry]):
    model = models.Weapon


class CraftInline(ReadOnly, admin.TabularInline[models.Craft, models.Entry]):
    model = models.Craft
    fk_name = "carrier"


class RowAdmin(ReadOnly, admin.ModelAdmin[Any]):
    pass


COLUMNS: dict[Any, tuple[str, ...]] = {
    models.Faction: ("name", "key", "initiative"),
    models.Stat: ("label", "key", "of", "type"),
    models.Entry: ("name", "key", "kind", "level", "cost", "confidence"),
    models.Option: ("label", "key", "type", "default"),
    models.Price: ("label", "key", "amount", "times", "by", "table"),
    models.Rate: ("table", "value", "points"),
    models.Constraint: ("name", "key", "kind", "severity", "source"),
    models.Scenario: ("name", "key", "settings"),
    models.Note: ("topic", "text", "source"),
}

admin.site.register(models.Game, RowAdmin, list_display=("name", "key"))
admin.site.register(
    models.RuleSet,
    RowAdmin,
    list_display=("name", "key", "version", "format", "public", "published_at"),
)
admin.site.register(
    models.Weapon,
    RowAdmin,
    list_display=("name", "entry", "arc", "range", "dice"),
    search_fields=("name", "entry__key"),
)
for model, columns in COLUMNS.items():
    admin.site.register(
        model,
        RowAdmin,
        list_display=(*columns, "ruleset"),
        list_filter=("ruleset",),
        search_fields=columns[:2],
        inlines=(WeaponInline, CraftInline) if model is models.Entry else (),
    )
