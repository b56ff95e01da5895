"""Copies each entry's ship columns into its `stats`, and declares them in its rule set."""

from django.apps.registry import Apps
from django.db import migrations

FIGURE = {"type": "int", "minimum": 0, "maximum": 10_000}
BOXES = {"type": "int", "minimum": 1, "maximum": 1_000}
STATS: dict[str, dict[str, object]] = {
    "speed": {"label": "Speed", **FIGURE},
    "turn": {"label": "Turn", "type": "text"},
    "hull": {"label": "Hull", **FIGURE},
    "troops": {"label": "Troops", **FIGURE},
    "dogfight": {"label": "Dogfight", "type": "int", "minimum": -100, "maximum": 100},
    "damage": {"label": "Damage", **BOXES},
    "damage_threshold": {"label": "Damage threshold", **FIGURE, "at_most": "damage"},
    "crew": {"label": "Crew", **BOXES},
    "crew_threshold": {"label": "Crew threshold", **FIGURE, "at_most": "crew"},
}


def fill(apps: Apps, schema_editor: object) -> None:
    entry_model, stat_model = apps.get_model("rules", "Entry"), apps.get_model("rules", "Stat")
    for ruleset in apps.get_model("rules", "RuleSet").objects.all():
        entries = list(entry_model.objects.filter(ruleset=ruleset))
        for entry in entries:
            values = {key: getattr(entry, key) for key in STATS}
            entry.stats = {key: value for key, value in values.items() if value not in (None, "")}
        if filled := [entry for entry in entries if entry.stats]:
            entry_model.objects.bulk_update(filled, ["stats"], batch_size=200)
            stat_model.objects.bulk_create(
                stat_model(ruleset=ruleset, key=key, of="entry", **stat)
                for key, stat in STATS.items()
            )


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0004_stats"),
    ]

    operations = [migrations.RunPython(fill)]
