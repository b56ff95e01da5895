"""Only adds empty columns, so no stored revision is rewritten."""

from django.db import migrations, models


def stored_bytes() -> "models.BigIntegerField[int | None, int | None]":
    return models.BigIntegerField(
        blank=True, null=True, help_text="Leaves out what was stored before there were quotas."
    )


class Migration(migrations.Migration):
    dependencies = [("lists", "0007_grouping")]

    operations = [
        migrations.AddField("fleetlist", "stored_bytes", stored_bytes()),
        migrations.AddField("design", "stored_bytes", stored_bytes()),
        migrations.CreateModel(
            name="Baseline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "fleet_list",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="baselines", to="lists.fleetlist"
                    ),
                ),
            ],
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("revision", "document", "whole"),
                migrations.AlterField(
                    "revision",
                    "whole",
                    models.JSONField(
                        db_column="document", help_text="A list file, or only its player."
                    ),
                ),
            ]
        ),
        migrations.AddField("revision", "patch", models.BinaryField(blank=True, null=True)),
        migrations.AddField(
            "revision",
            "baseline",
            models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=models.DO_NOTHING,
                related_name="+",
                to="lists.baseline",
            ),
        ),
        migrations.AddIndex(
            "revision",
            models.Index(
                condition=models.Q(baseline__isnull=False),
                fields=["baseline"],
                name="patched_revisions",
            ),
        ),
    ]
