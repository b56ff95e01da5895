from django.db import migrations
from django.db.models import Q


def find_bases(apps, schema_editor):
    """Release 0.1 kept only the title of what house rules were copied from."""
    rulesets = apps.get_model("rules", "RuleSet").objects
    origins = apps.get_model("houserules", "Origin").objects
    for held in apps.get_model("clubs", "ClubRuleSet").objects.select_related("ruleset"):
        ruleset = held.ruleset
        sources = rulesets.filter(
            Q(public=True) | Q(holder__club=held.club_id),
            game=ruleset.game_id,
            published_at__isnull=False,
        ).exclude(pk=ruleset.pk)
        named = [one for one in sources if f"{one.name}, version {one.version}" == ruleset.based_on]
        if len(named) == 1:
            parent = named[0] if ruleset.version == 1 else None
            origins.create(ruleset=ruleset, base=named[0], parent=parent)


class Migration(migrations.Migration):
    dependencies = [("houserules", "0001_initial")]

    operations = [migrations.RunPython(find_bases, migrations.RunPython.noop)]
