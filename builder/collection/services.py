"""Reading and changing what someone owns."""

from collections import Counter
from collections.abc import Callable, Mapping

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from builder.accounts.viewer import Viewer, digest
from builder.collection import shared
from builder.collection.models import Collection
from builder.core.counts import keep_newest, require_room
from builder.lists import quotas
from rules.engine.limits import TooLarge

Counts = Mapping[str, int]
#: A retry that comes after this many other edits is taken for a new edit.
KEYS_KEPT = 10_000


def owned(viewer: Viewer) -> QuerySet[Collection]:
    return Collection.objects.filter(viewer.owns())


def counts(viewer: Viewer, game: str) -> dict[str, int]:
    """The viewer's miniatures for a game, each under one key."""
    return shared.once_each(game, stored(viewer, game))


def stored(viewer: Viewer, game: str) -> dict[str, int]:
    """As they were entered. Release 0.1 had a count for each fleet that a miniature is in."""
    return owned(viewer).filter(game=game).values_list("counts", flat=True).first() or {}


@transaction.atomic
def change(
    viewer: Viewer, game: str, step: Callable[[Counts], Counts], key: str = ""
) -> Collection:
    """The one write path. `step` takes the counts as they are and gives them as they should be.

    A change whose `key` the collection has already seen does nothing.
    """
    if not owned(viewer).filter(game=game).exists():
        require_room(
            owned(viewer), settings.LIMITS.collections, "game", "You can keep a collection for {}."
        )
        quotas.draw_if_visitor(viewer)
    row = _locked(viewer, game)
    if not key or row.keys.get_or_create(key=digest(key))[1]:
        before, keys = shared.once_each(game, row.counts), shared.keys(game)
        after = checked(shared.once_each(game, step(before)))
        same = {miniature for miniature, count in after.items() if before.get(miniature) == count}
        # Counts for each fleet stay as they were entered until that miniature's count changes.
        row.counts = {entry: n for entry, n in row.counts.items() if keys.get(entry, entry) in same}
        row.counts |= {miniature: n for miniature, n in after.items() if miniature not in same}
        row.save()
        keep_newest(row.keys.all(), KEYS_KEPT)
    return row


def checked(wanted: Counts) -> dict[str, int]:
    most = settings.LIMITS.count
    for key, count in wanted.items():
        if count > most:
            raise TooLarge(f"That makes {count:,} of “{key}”; the limit is {most:,}.")
    return dict(+Counter(wanted))


@transaction.atomic
def merge(giver: Viewer, taker: Viewer) -> None:
    """Takes the higher count of each, since both usually describe the same miniatures."""
    for theirs in owned(giver):
        ours = _locked(taker, theirs.game)
        ours.counts = dict(Counter(ours.counts) | Counter(theirs.counts))
        ours.save()
        theirs.keys.exclude(key__in=ours.keys.values("key")).update(collection=ours)
        theirs.delete()


def _locked(viewer: Viewer, game: str) -> Collection:
    rows = Collection.objects.select_for_update()
    return rows.get_or_create(game=game, **{"owner": None, **viewer.ownership})[0]
