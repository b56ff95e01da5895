from django.db import migrations
from django.db.models import Exists, OuterRef


def release_former_members(apps, schema_editor):
    """Those who had lost access to an event still followed its formats, and counted as players."""
    memberships = apps.get_model("clubs", "Membership").objects
    players = apps.get_model("events", "Player").objects
    member = memberships.filter(user=OuterRef("user"), club=OuterRef("event__club"))
    gone = players.filter(~Exists(member), user__isnull=False, guest=False)
    gone.filter(event__revealed_at=None).update(state="removed")

    owner = OuterRef("fleet_list__owner")
    member = memberships.filter(user=owner, club=OuterRef("format__event__club"))
    guest = players.filter(user=owner, event=OuterRef("format__event"), guest=True)
    apps.get_model("lists", "Revision").objects.filter(
        ~Exists(member), ~Exists(guest), format__isnull=False, fleet_list__owner__isnull=False
    ).update(format=None)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_sign_up"),
        ("clubs", "0002_initial"),
        ("lists", "0001_initial"),
    ]

    operations = [migrations.RunPython(release_former_members, migrations.RunPython.noop)]
