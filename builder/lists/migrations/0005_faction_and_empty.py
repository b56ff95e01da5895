from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0004_own_prices"),
    ]

    operations = [
        migrations.AddField(
            model_name="fleetlist",
            name="empty",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="fleetlist",
            name="faction",
            field=models.TextField(blank=True, default="", help_text="Its key, for the emblem."),
        ),
    ]
