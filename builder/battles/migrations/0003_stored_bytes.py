from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0002_move_tab")]

    operations = [
        migrations.AddField(
            "battle",
            "stored_bytes",
            models.BigIntegerField(
                blank=True,
                null=True,
                help_text="Leaves out what was stored before there were quotas.",
            ),
        )
    ]
