import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import builder.lists.models


def small(help_text):
    return models.PositiveSmallIntegerField(blank=True, null=True, help_text=help_text)


def text(help_text=""):
    return models.TextField(blank=True, default="", help_text=help_text)


BATTLE = {
    "version": models.PositiveIntegerField(default=0, help_text="Goes up with every change."),
    "setup": models.PositiveIntegerField(
        default=0, help_text="The version of the last change that was not a move."
    ),
    "both_sides": models.BooleanField(
        default=False, help_text="Each player may change either side."
    ),
    "arranged": models.BooleanField(
        default=False, help_text="A tournament or a campaign has fixed its players and lists."
    ),
    "caption": text(),
    "link": text("The page that it was arranged on."),
    "winner": small("None for a draw."),
    "finished_at": models.DateTimeField(blank=True, null=True),
    "report_token": models.CharField(blank=True, db_index=True, default="", max_length=32),
}
MOVE = {
    "version": models.PositiveIntegerField(default=0, help_text="The battle's, when it arrived."),
    "clock": models.BigIntegerField(default=0),
    "side": small("None if it concerns both."),
    "changes": models.JSONField(blank=True, default=list),
    "stage": models.PositiveIntegerField(blank=True, null=True),
    "undoes": models.CharField(blank=True, default="", max_length=64),
    "by": small("The side whose player made it."),
    "made_at": models.DateTimeField(
        blank=True, null=True, help_text="When it arrived. Release 0.1 kept no times."
    ),
}
SIDE = {
    "id": models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    ),
    "visitor": models.CharField(blank=True, db_index=True, max_length=64),
    "number": models.PositiveSmallIntegerField(help_text="0 or 1."),
    "player": text(),
    "token": models.CharField(
        blank=True,
        db_index=True,
        default=builder.lists.models.new_token,
        max_length=32,
        help_text="Of the link that takes this side. Empty once its player has left.",
    ),
    "title": text("The list's."),
    "document": models.JSONField(blank=True, null=True, help_text="A list file."),
    "source": text("The list that it was copied from."),
    "start": models.JSONField(
        blank=True, default=list, help_text="The marks that its units bring."
    ),
    "score": models.FloatField(blank=True, null=True, help_text="In the result."),
    "confirmed": models.BooleanField(default=False),
    "battle": models.ForeignKey(
        "battles.battle", django.db.models.deletion.CASCADE, related_name="sides"
    ),
    "owner": models.ForeignKey(
        settings.AUTH_USER_MODEL,
        django.db.models.deletion.PROTECT,
        blank=True,
        null=True,
        related_name="%(class)ss",
    ),
    "ruleset": models.ForeignKey(
        "rules.ruleset",
        django.db.models.deletion.PROTECT,
        blank=True,
        null=True,
        related_name="sides",
    ),
}


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0004_optional_ruleset"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        *(migrations.AddField("battle", name, field) for name, field in BATTLE.items()),
        *(migrations.AddField("move", name, field) for name, field in MOVE.items()),
        migrations.CreateModel(
            "Side",
            list(SIDE.items()),
            options={
                "ordering": ["number"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("owner__isnull", True), ("visitor", ""), _connector="OR"
                        ),
                        name="side_has_one_owner",
                    ),
                    models.UniqueConstraint(
                        fields=("battle", "number"), name="one_side_per_number"
                    ),
                ],
            },
        ),
    ]
