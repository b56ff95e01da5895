"""Share links. Each grants the current list or one revision, and never the history."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from builder.core.counts import require_room
from builder.core.errors import Gone
from builder.lists import queries
from builder.lists.evaluation import EvaluatedList, evaluate_list, evaluate_revision
from builder.lists.models import FleetList, Revision, Share


@transaction.atomic
def create(fleet_list: FleetList, *, fixed: bool = False, with_notes: bool = False) -> Share:
    _lock(fleet_list.pk)
    refusal = "A list can have {}. Revoke one first."
    require_room(
        fleet_list.shares.filter(parent=None), settings.LIMITS.share_links, "share link", refusal
    )
    revision = fleet_list.revisions.get(number=fleet_list.head) if fixed else None
    return Share.objects.create(fleet_list=fleet_list, revision=revision, with_notes=with_notes)


def links(fleet_list: FleetList) -> QuerySet[Share]:
    return fleet_list.shares.filter(parent=None).select_related("revision")


def find(token: str) -> Share | None:
    """A link works until it is revoked. Raises Gone while its list is in the bin."""
    share = Share.objects.filter(token=token).select_related("fleet_list").first()
    if share and share.fleet_list.binned_at:
        raise Gone(
            "This list was withdrawn",
            "Its owner has put it away. If they bring it back, this link will work again.",
        )
    return share


def confirm(share: Share) -> None:
    """Raises Http404 unless the link still works. It then does until this transaction ends."""
    _lock(share.fleet_list_id)
    if find(share.token) is None:
        raise Http404


@transaction.atomic
def revoke(share: Share) -> None:
    """With the links that were printed from it, even one that is being printed now."""
    _lock(share.fleet_list_id)
    share.delete()


def evaluate_share(share: Share) -> EvaluatedList:
    if share.revision_id:
        evaluated = evaluate_revision(queries.revisions().get(pk=share.revision_id))
    else:
        evaluated = evaluate_list(share.fleet_list)
    return evaluated if share.with_notes else evaluated.without_notes()


def to_print(share: Share, revision: Revision) -> Share:
    """The link for a QR code: to this very revision, and revoked along with `share`."""
    if share.revision_id:
        return share
    if printed := share.printed.filter(revision=revision).first():
        return printed
    defaults = {"fleet_list_id": share.fleet_list_id, "with_notes": share.with_notes}
    with transaction.atomic():
        confirm(share)
        return Share.objects.get_or_create(parent=share, revision=revision, defaults=defaults)[0]


def covering(revision: Revision) -> Share | None:
    """The share link for the QR code when the owner prints this revision. None if it has none."""
    shares = list(links(revision.fleet_list)) if revision.fleet_list.binned_at is None else []
    usable = (share for share in shares if share.revision_id in (None, revision.pk))
    return min(usable, key=lambda share: share.with_notes, default=None)


def _lock(list_id: str) -> None:
    FleetList.objects.select_for_update().filter(pk=list_id).exists()
