"""Share links. Each grants the current list or one revision, and never the history."""

from builder.core.errors import Gone
from builder.lists import queries
from builder.lists.evaluation import EvaluatedList, evaluate_list, evaluate_revision
from builder.lists.models import FleetList, Revision, Share


def create(fleet_list: FleetList, *, fixed: bool = False, with_notes: bool = False) -> Share:
    revision = fleet_list.revisions.get(number=fleet_list.head) if fixed else None
    return Share.objects.create(fleet_list=fleet_list, revision=revision, with_notes=with_notes)


def links(fleet_list: FleetList) -> list[Share]:
    return list(fleet_list.shares.filter(parent=None).select_related("revision"))


def find(token: str) -> Share | None:
    """A link works until it is revoked. Raises Gone while its list is in the bin."""
    share = Share.objects.filter(token=token).select_related("fleet_list").first()
    if share and share.fleet_list.binned_at:
        raise Gone(
            "This list was withdrawn",
            "Its owner has put it away. If they bring it back, this link will work again.",
        )
    return share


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
    defaults = {"fleet_list_id": share.fleet_list_id, "with_notes": share.with_notes}
    return Share.objects.get_or_create(parent=share, revision=revision, defaults=defaults)[0]


def covering(revision: Revision) -> Share | None:
    """The share link for the QR code when the owner prints this revision. None if it has none."""
    shares = links(revision.fleet_list) if revision.fleet_list.binned_at is None else []
    usable = (share for share in shares if share.revision_id in (None, revision.pk))
    return min(usable, key=lambda share: share.with_notes, default=None)
