"""Rule sets made of another program's game data, which a host adds or its owner uploads."""

from collections.abc import Mapping, Sequence
from itertools import count

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from builder.clubs.models import Club
from builder.clubs.services.members import checked_name
from builder.core import jobs
from builder.houserules import owners
from builder.houserules.owners import Author, Owner
from builder.houserules.services import names
from rules import formats, store
from rules.engine.dataformat import Package, Progress
from rules.engine.limits import Refused
from rules.engine.text import listed
from rules.models import RuleSet


def add(
    contents: Mapping[str, bytes], club: Club | None, progress: Progress | None = None
) -> list[tuple[RuleSet, bool]]:
    """Each game's rule set, published for the club or else for everyone, and whether it is new."""
    packages = read(contents, progress)
    with transaction.atomic():
        return [_add(package, club) for package in packages]


def _add(package: Package, club: Club | None) -> tuple[RuleSet, bool]:
    key = _key(package, club)
    if same := _published(key, package):
        return same, False
    ruleset = _draft(package, key, club, "")
    store.publish(ruleset, public=club is None)
    return ruleset, True


def upload(member: Author, contents: Mapping[str, bytes], name: str = "") -> list[RuleSet]:
    """A draft of the owner's next version of each game. It replaces an earlier draft."""
    owners.require_editor(member)
    name = name and checked_name(name, "The name")
    with jobs.turn():
        packages = read(contents)
    return save(member, packages, name)


@transaction.atomic
def save(member: Author, packages: Sequence[Package], name: str) -> list[RuleSet]:
    """Drafts of the games whose data is new. With several games, `name` goes before each one's."""
    owner = owners.locked(member)
    drafts, known = [], []
    for package in packages:
        key = _key(package, owner)
        if same := _published(key, package):
            known.append(str(same))
        else:
            own = f"{name[:80]}: {package.name[:118]}" if name and len(packages) > 1 else name
            drafts.append(_replace_draft(package, key, owner, own))
    if not drafts:
        who = "The club already has" if member.club_id else "You already have"
        raise Refused(f"{who} this data, as {listed(known)}.")
    return drafts


def address_of(member: Author, drafts: Sequence[RuleSet]) -> str:
    """Where an upload leads: to its only draft, or else to the page that lists the drafts."""
    if len(drafts) == 1:
        return reverse("house-publish", args=[member.club_id, drafts[0].pk])
    return reverse("house-rules", args=[member.club_id])


def _replace_draft(package: Package, key: str, owner: Owner, name: str) -> RuleSet:
    if name:
        names.require_free(name, key, owner)
    for earlier in RuleSet.objects.filter(key=key, published_at=None):
        name = name or earlier.name
        store.discard(earlier)
    return _draft(package, key, owner, name)


def dropped_catalogues(draft: RuleSet) -> list[str]:
    """The catalogues that the version before the draft has, and the draft lacks."""
    before = RuleSet.objects.filter(key=draft.key, published_at__isnull=False).first()
    had = store.game_data(before).catalogues if before else {}
    has = store.game_data(draft).catalogues
    return [catalogue.name for key, catalogue in had.items() if key not in has]


def read(contents: Mapping[str, bytes], progress: Progress | None = None) -> Sequence[Package]:
    data_format = formats.of_data(contents) or formats.DEFAULT
    return data_format.read_data(contents, settings.LIMITS, progress)


def _published(key: str, package: Package) -> RuleSet | None:
    """The key's newest published version, if it holds the same data as the package.

    Older versions are not looked at, so that a club can go back by uploading old data again.
    """
    newest = RuleSet.objects.filter(key=key, published_at__isnull=False).first()
    return newest if newest and newest.digest == package.digest else None


def _draft(package: Package, key: str, owner: Owner | None, name: str) -> RuleSet:
    if owner and not name:
        whose = "club" if isinstance(owner, Club) else "my"
        earlier = RuleSet.objects.filter(key=key).first()
        name = earlier.name if earlier else f"{package.name[:180]} ({whose} data)"
    name = names.free(name or package.name, key, owner)
    draft = store.create_data_draft(package, key, name, owners.scope(owner) if owner else "")
    if owner:
        owners.assign(owner, draft)
    return draft


def _key(package: Package, owner: Owner | None) -> str:
    """The key to publish under, with a number added if another game or owner has taken it."""
    scope = owners.scope(owner) if owner else ""
    mine = Q(game__key=package.game_key, game__scope=scope, format=package.format)
    if owner and (earlier := RuleSet.objects.filter(mine).first()):
        return earlier.key
    stem = f"{package.game_key}-{scope}" if owner else package.game_key
    others = RuleSet.objects.exclude(mine)
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if not others.filter(key=key).exists())
