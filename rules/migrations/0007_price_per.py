from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0006_remove_ship_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="price",
            name="per",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
    ]
