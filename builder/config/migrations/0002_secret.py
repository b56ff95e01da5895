from django.db import migrations


class Migration(migrations.Migration):
    """The key that app servers share. It is no model, so no backup holds it."""

    dependencies = [("config", "0001_cache")]
    operations = [
        migrations.RunSQL(
            "CREATE TABLE IF NOT EXISTS battleline_secret (id integer PRIMARY KEY, value text NOT NULL)",
            migrations.RunSQL.noop,
        )
    ]
