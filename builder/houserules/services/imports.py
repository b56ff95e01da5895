"""Rule sets that a host adds from files, such as another server's export."""

from collections.abc import Mapping
from itertools import count

from django.db import transaction
from django.db.models import Q

from builder.clubs.models import Club, ClubRuleSet
from builder.houserules.services import announcements, names, uploads
from rules import files, formats, store
from rules.engine.catalogue import Catalogue
from rules.engine.dataformat import Progress
from rules.models import RuleSet


def add(
    contents: Mapping[str, bytes], club: Club | None, progress: Progress | None = None
) -> list[tuple[RuleSet, bool]]:
    """Each rule set, published for the club or else for everyone, and whether it is new."""
    if formats.of_data(contents):
        return uploads.add(contents, club, progress)
    source = files.read(files.rule_files(contents))
    with transaction.atomic():
        reach = Q(public=True) | Q(holder__club=club) if club else Q(public=True)
        known = RuleSet.objects.filter(reach, published_at__isnull=False)
        if same := known.filter(digest=source.digest).first():
            return [(same, False)]
        key = _key(source, club)
        name = names.free(source.name, key, club)
        renamed = source.model_copy(update={"key": key, "name": name})
        ruleset = store.create_draft(renamed, backfill=True)
        if club:
            ClubRuleSet.objects.create(club=club, ruleset=ruleset)
        store.publish(ruleset, public=club is None)
        if club and not known.filter(key=key, version__gt=ruleset.version).exists():
            announcements.announce(club, ruleset)
        return [(ruleset, True)]


def _key(source: Catalogue, club: Club | None) -> str:
    """The key to publish under: the file's own if possible, and otherwise with a number added.

    Sharing a key makes this the next version of what is there. So a key is passed over if it
    belongs to another game, to another owner, or to a bundled rule set. It is also passed
    over if the file's version is taken and has been overtaken: old rules would become the newest.
    """
    stem = source.key.replace("/", "-")
    if club:
        stem = stem if club.pk in stem else f"{stem[:70]}-{club.pk}"
    mine = Q(holder__club=club) if club else Q(public=True, fingerprint="")
    same = Q(game__key=source.game.key, format=RuleSet.Format.BATTLELINE)
    others = RuleSet.objects.exclude(mine & same)
    keys = (f"{stem[:85]}-{number}" if number > 1 else stem for number in count(1))
    return next(
        key
        for key in keys
        if not others.filter(key=key).exists() and not _overtaken(key, source.version)
    )


def _overtaken(key: str, version: int) -> bool:
    versions = RuleSet.objects.filter(key=key)
    later = versions.filter(version__gt=version, published_at__isnull=False)
    return versions.filter(version=version).exists() and later.exists()
