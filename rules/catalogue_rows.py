"""A Catalogue to and from a rule set's rows. Only `rules.store` calls these."""

from collections import defaultdict
from typing import Any

from rules import models
from rules.engine.catalogue import Catalogue
from rules.models import RuleSet

#: The parts of a Catalogue that are one plain table each.
TABLES: dict[str, Any] = {
    "factions": models.Faction,
    "stats": models.Stat,
    "options": models.Option,
    "prices": models.Price,
    "rates": models.Rate,
    "constraints": models.Constraint,
    "scenarios": models.Scenario,
    "notes": models.Note,
}


def delete_rows(draft: RuleSet) -> None:
    for model in (models.Entry, *TABLES.values()):
        model.objects.filter(ruleset=draft).delete()


def write_rows(draft: RuleSet, source: Catalogue) -> None:
    for part, model in TABLES.items():
        model.objects.bulk_create(
            model(ruleset=draft, **row.model_dump(mode="json")) for row in getattr(source, part)
        )
    _write_entries(draft, source)


def _write_entries(draft: RuleSet, source: Catalogue) -> None:
    factions = {row.key: row for row in models.Faction.objects.filter(ruleset=draft)}
    related = {"faction", "variant_of", "weapons", "craft"}
    rows = {
        entry.key: models.Entry(
            ruleset=draft,
            faction=factions.get(entry.faction),
            **entry.model_dump(mode="json", exclude=related),
        )
        for entry in source.entries
    }
    models.Entry.objects.bulk_create(rows.values())
    variants = [entry for entry in source.entries if entry.variant_of]
    for entry in variants:
        rows[entry.key].variant_of = rows[entry.variant_of]
    models.Entry.objects.bulk_update([rows[entry.key] for entry in variants], ["variant_of"])
    models.Weapon.objects.bulk_create(
        models.Weapon(entry=rows[entry.key], **weapon.model_dump(mode="json"))
        for entry in source.entries
        for weapon in entry.weapons
    )
    models.Craft.objects.bulk_create(
        models.Craft(carrier=rows[entry.key], entry=rows[craft.entry], flights=craft.flights)
        for entry in source.entries
        for craft in entry.craft
    )


def read_rows(ruleset: RuleSet) -> Catalogue:
    def rows(model: Any, **filters: object) -> dict[int, dict[str, Any]]:
        found = {row.pop("id"): row for row in model.objects.filter(**filters).values()}
        for row in found.values():
            row.pop("ruleset_id", None)
        return found

    tables = {part: rows(model, ruleset=ruleset) for part, model in TABLES.items()}
    entries = rows(models.Entry, ruleset=ruleset)
    weapons, craft = defaultdict(list), defaultdict(list)
    for row in rows(models.Weapon, entry__ruleset=ruleset).values():
        weapons[row.pop("entry_id")].append(row)
    for row in rows(models.Craft, carrier__ruleset=ruleset).values():
        row["entry"] = entries[row.pop("entry_id")]["key"]
        craft[row.pop("carrier_id")].append(row)
    for pk, row in entries.items():
        row["faction"] = tables["factions"].get(row.pop("faction_id"), {}).get("key", "")
        row["variant_of"] = entries.get(row.pop("variant_of_id"), {}).get("key", "")
        row["weapons"], row["craft"] = weapons[pk], craft[pk]
    game = models.Game.objects.values("key", "name", "summary", "accent").get(pk=ruleset.game_id)
    heading = ("key", "version", "name", "based_on", "credits")
    return Catalogue.model_validate(
        {
            "game": game | ruleset.game_details,
            "entries": list(entries.values()),
            **{name: getattr(ruleset, name) for name in heading},
            **{part: list(table.values()) for part, table in tables.items()},
        }
    )
