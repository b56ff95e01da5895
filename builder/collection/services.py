"""Reading and changing what someone owns."""

from collections import Counter
from collections.abc import Callable, Mapping

from django.conf import settings
from django.db import transaction
from django.db.models import JSONField, QuerySet
from django.db.models.expressions import RawSQL

from builder.accounts.viewer import Viewer
from builder.collection.models import Collection
from builder.lists.models import Revision
from rules.engine.limits import TooLarge

Counts = Mapping[str, int]
#: Written out, because having the ORM build it is a large part of an edit's time.
SAME_GAME = """
    SELECT c.counts FROM collection_collection c
    WHERE (c.owner_id = %s OR c.visitor = %s) AND c.game = (
        SELECT g.key FROM rules_ruleset s JOIN rules_game g ON g.id = s.game_id
        WHERE s.id = lists_revision.ruleset_id
    )
"""


def owned(viewer: Viewer) -> QuerySet[Collection]:
    return Collection.objects.filter(viewer.owns())


def counts(viewer: Viewer, game: str) -> dict[str, int]:
    """The viewer's miniatures for a game, by entry key."""
    return owned(viewer).filter(game=game).values_list("counts", flat=True).first() or {}


def along_with(revisions: QuerySet[Revision], viewer: Viewer) -> QuerySet[Revision]:
    """Fetches the viewer's counts for each revision's game in the same query. See `brought`."""
    whose = [viewer.user.pk, None] if viewer.user else [None, viewer.visitor or None]
    return revisions.annotate(collection=RawSQL(SAME_GAME, whose, output_field=JSONField()))


def brought(revision: Revision) -> Counts:
    """The counts that `along_with` fetched."""
    return vars(revision)["collection"] or {}


@transaction.atomic
def change(viewer: Viewer, game: str, step: Callable[[Counts], Counts]) -> None:
    """The one write path. `step` takes the counts as they are and gives them as they should be."""
    row, _ = Collection.objects.select_for_update().get_or_create(
        game=game, **{"owner": None, **viewer.ownership}
    )
    row.counts = checked(step(row.counts))
    row.save()


def checked(wanted: Counts) -> dict[str, int]:
    most = settings.LIMITS.count
    for key, count in wanted.items():
        if count > most:
            raise TooLarge(f"That makes {count:,} of “{key}”; the limit is {most:,}.")
    return dict(+Counter(wanted))


def record(viewer: Viewer, game: str, changed: Counts) -> None:
    """Sets these counts and leaves the others, so that two tabs lose nothing."""
    change(viewer, game, lambda before: {**before, **changed})


def merge(giver: Viewer, taker: Viewer) -> None:
    """Takes the higher count of each, since both usually describe the same miniatures."""
    for theirs in owned(giver):

        def higher(before: Counts, given: Counts = theirs.counts) -> Counts:
            return Counter(before) | Counter(given)

        theirs.delete()
        change(taker, theirs.game, higher)
