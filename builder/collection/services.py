"""Reading and changing what someone owns."""

from collections import Counter
from collections.abc import Callable, Mapping

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from builder.accounts.viewer import Viewer, digest
from builder.collection.models import Collection
from rules.engine.limits import TooLarge

Counts = Mapping[str, int]


def owned(viewer: Viewer) -> QuerySet[Collection]:
    return Collection.objects.filter(viewer.owns())


def counts(viewer: Viewer, game: str) -> dict[str, int]:
    """The viewer's miniatures for a game, by entry key."""
    return owned(viewer).filter(game=game).values_list("counts", flat=True).first() or {}


@transaction.atomic
def change(
    viewer: Viewer, game: str, step: Callable[[Counts], Counts], key: str = ""
) -> Collection:
    """The one write path. `step` takes the counts as they are and gives them as they should be.

    A change whose `key` the collection has already seen does nothing.
    """
    row, _ = Collection.objects.select_for_update().get_or_create(
        game=game, **{"owner": None, **viewer.ownership}
    )
    if not key or row.keys.get_or_create(key=digest(key))[1]:
        row.counts = checked(step(row.counts))
        row.save()
    return row


def checked(wanted: Counts) -> dict[str, int]:
    most = settings.LIMITS.count
    for key, count in wanted.items():
        if count > most:
            raise TooLarge(f"That makes {count:,} of “{key}”; the limit is {most:,}.")
    return dict(+Counter(wanted))


def merge(giver: Viewer, taker: Viewer) -> None:
    """Takes the higher count of each, since both usually describe the same miniatures."""
    for theirs in owned(giver):

        def higher(before: Counts, given: Counts = theirs.counts) -> Counts:
            return Counter(before) | Counter(given)

        ours = change(taker, theirs.game, higher)
        theirs.keys.exclude(key__in=ours.keys.values("key")).update(collection=ours)
        theirs.delete()
