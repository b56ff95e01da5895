"""How much one owner may store. What they already have always stays theirs to use."""

from django.conf import settings
from django.db.models import Count, Exists, Model, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from builder.accounts.viewer import Viewer
from builder.core.allowances import Allowance
from builder.lists.models import Counted, FleetList
from rules.engine.limits import TooLarge, size_text

#: An edit looks at its owner's total only when its list grows past a multiple of this.
STEP = 64 * 1024
#: What a row takes besides its content.
ROW_BYTES = 300
#: Against a day's allowance, each new thing counts as at least this.
LEAST_BYTES = 20_000
DAY = 24 * 3600


def admit(viewer: Viewer, kind: QuerySet[Model], noun: str, size: int, new: bool = True) -> None:
    """Raises Refused unless the viewer has room for more of a `Counted` kind."""
    if viewer.host or not (viewer.user or viewer.visitor):
        return
    most, most_bytes = _quota(viewer)
    held = kind.filter(viewer.owns()).aggregate(count=Count("pk"), size=Sum("stored_bytes"))
    if new and held["count"] >= most:
        raise _refusal(viewer, f"{most:,} {noun}")
    if (held["size"] or 0) >= most_bytes:
        raise full(viewer, noun)
    draw_if_visitor(viewer, size)


def draw_if_visitor(viewer: Viewer, size: int = 0) -> None:
    """A new cookie brings a new quota, so visitors also share an allowance with their network."""
    if not viewer.user and viewer.address:
        draw(
            viewer,
            size,
            "Visitors on your network have saved as much as they can in one day. "
            "Sign in or make an account, or try again tomorrow.",
        )


def draw(viewer: Viewer, size: int, refusal: str) -> None:
    """Counts something against a day's allowance, where no owner's quota would bound it."""
    allowance = Allowance(f"stored-{viewer.client}", settings.LIMITS.daily_bytes, DAY)
    allowance.require(refusal)
    allowance.spend(max(size, LEAST_BYTES))


def passes_a_step(row: Counted, size: int) -> bool:
    return (row.stored_bytes or 0) % STEP + size >= STEP


def is_full(viewer: Viewer) -> Exists:
    """A condition, so that the query that stores an edit can carry it."""
    lists = FleetList.objects.filter(viewer.owns()).values("owner", "visitor").order_by()
    return Exists(lists.annotate(held=Sum("stored_bytes")).filter(held__gte=_quota(viewer)[1]))


def full(viewer: Viewer, noun: str = "lists") -> TooLarge:
    return _refusal(viewer, f"{size_text(_quota(viewer)[1])} of {noun}")


def recount(fleet_list: FleetList) -> None:
    """After revisions were deleted: drops the baselines that only they used, and counts afresh."""
    revisions = fleet_list.revisions.order_by()
    fleet_list.baselines.exclude(
        pk__in=revisions.exclude(baseline=None).values("baseline")
    ).delete()
    sizes = revisions.aggregate(
        rows=Count("pk") * ROW_BYTES,
        whole=Sum(Length(Cast("whole", TextField()))),
        patches=Sum(Length("patch")),
    ) | fleet_list.baselines.aggregate(baselines=Sum(Length("packed")))
    counted = sum(filter(None, sizes.values())) + len(fleet_list.keywords)
    # What was stored before it was counted stays free.
    fleet_list.stored_bytes = min(counted, fleet_list.stored_bytes or 0)
    fleet_list.save(update_fields=["stored_bytes"])


def _quota(viewer: Viewer) -> tuple[int, int]:
    limits = settings.LIMITS
    if viewer.user:
        return limits.account_lists, limits.account_bytes
    return limits.visitor_lists, limits.visitor_bytes


def _refusal(viewer: Viewer, limit: str) -> TooLarge:
    if viewer.user:
        return TooLarge(f"An account can keep {limit}. Delete some for good to make room.")
    return TooLarge(
        f"Without an account you can keep {limit}. "
        "Make an account, or delete some for good to make room."
    )
