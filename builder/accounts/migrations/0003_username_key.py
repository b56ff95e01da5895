from collections import Counter

from django.db import migrations, models

from builder.accounts.usernames import UsernameKeyField, username_key


def fill(apps, schema_editor):
    model, seen = apps.get_model("accounts", "User"), Counter()
    users = list(model.objects.order_by("pk").only("username"))
    for user in users:
        user.username_key = username_key(user.username)
        user.twin = seen[user.username_key]
        seen[user.username_key] += 1
    model.objects.bulk_update(users, ["username_key", "twin"], 200)
    if schema_editor.connection.vendor == "postgresql":
        # It will not alter a table while checks on its rows are still deferred.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_closed_at")]
    operations = [
        migrations.AlterModelManagers("user", []),
        migrations.AddField("user", "username_key", UsernameKeyField(default="", editable=False)),
        migrations.AddField("user", "twin", models.PositiveIntegerField(default=0, editable=False)),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(fields=("username_key", "twin"), name="one_account_per_name"),
        ),
    ]
