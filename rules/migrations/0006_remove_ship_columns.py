from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0005_fill_stats"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="damage_threshold_in_range",
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="crew_threshold_in_range",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="crew",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="crew_threshold",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="damage",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="damage_threshold",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="dogfight",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="hull",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="speed",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="troops",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="turn",
        ),
    ]
