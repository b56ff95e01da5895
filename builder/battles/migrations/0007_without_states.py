from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0006_moves_from_states")]

    operations = [
        migrations.RemoveField("battle", "document"),
        migrations.RemoveField("battle", "ruleset"),
        migrations.RemoveField("move", "state"),
        migrations.RemoveField("move", "standing"),
        migrations.RemoveField("move", "tab"),
        migrations.AlterField(
            "move",
            "key",
            models.CharField(max_length=64, help_text="Its id, which its sender minted."),
        ),
        migrations.AlterModelOptions("move", {"ordering": ["pk"]}),
        migrations.AddConstraint(
            "move", models.UniqueConstraint(fields=("battle", "key"), name="one_move_per_key")
        ),
    ]
