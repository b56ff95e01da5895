from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0002_battlescribe"),
    ]

    operations = [
        migrations.AddField(
            model_name="ruleset",
            name="game_details",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="The game's name, summary and accent in this version.",
            ),
        ),
    ]
