import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0003_game_details"),
    ]

    operations = [
        migrations.CreateModel(
            name="Stat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("label", models.CharField(max_length=200)),
                (
                    "of",
                    models.CharField(
                        choices=[("entry", "Entry"), ("weapon", "Weapon")], max_length=20
                    ),
                ),
                ("type", models.CharField(max_length=20)),
                ("minimum", models.IntegerField(blank=True, null=True)),
                ("maximum", models.IntegerField(blank=True, null=True)),
                ("at_most", models.CharField(blank=True, max_length=100)),
                ("track", models.BooleanField(default=False)),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)s_rows",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("ruleset", "of", "key"), name="one_stat_per_key"
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="stats",
            field=models.JSONField(blank=True, default=dict, help_text="By the key of each stat."),
        ),
        migrations.AddField(
            model_name="weapon",
            name="stats",
            field=models.JSONField(blank=True, default=dict, help_text="By the key of each stat."),
        ),
        migrations.AlterField(
            model_name="weapon", name="arc", field=models.CharField(blank=True, max_length=200)
        ),
        migrations.AlterField(
            model_name="weapon",
            name="range",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
    ]
