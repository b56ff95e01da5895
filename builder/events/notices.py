"""What a player is told about an event."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from builder.accounts.models import User
from builder.events.models import Event, Format, Player, Status, Submission
from builder.events.services.access import visible_events
from builder.notices import services as notices
from builder.notices.kinds import Kind
from builder.notices.models import Notice

#: How long before the deadline a player who still owes a list is reminded.
REMINDER = timedelta(days=1)


def in_my_events(user: User) -> Q:
    """For a notice whose subject is an event."""
    return Q(subject__in=visible_events(user).values("pk"))


RETURNED = Kind("list-returned", "undo", in_my_events)
PROMOTED = Kind("promoted", "up", in_my_events)
DEADLINE = Kind("deadline", "clock", in_my_events)
KINDS = RETURNED, PROMOTED, DEADLINE


def reviewed(event: Event, submission: Submission, reviewer: User) -> None:
    """A second press tells nobody twice."""
    about = {"subject": event.pk, "item": submission.pk}
    returned, user_id = submission.status == Status.RETURNED, submission.player.user_id
    told = Notice.objects.filter(
        kind=RETURNED.key, detail=notices.excerpt(submission.note), **about
    )
    if returned and told.exists():
        return
    notices.withdraw(RETURNED, **about)
    if returned and user_id != reviewer.pk:
        text = f"Your {submission.format} list for {event} was returned"
        _send(RETURNED, [user_id], event, text, submission.pk, submission.note)


def handed_in(player: Player, event_format: Format) -> None:
    earlier = player.submissions.filter(format=event_format).values("pk")
    notices.withdraw(RETURNED, subject=player.event_id, item__in=earlier)


def promoted(event: Event, user_ids: Iterable[int | None]) -> None:
    _send(
        PROMOTED,
        user_ids,
        event,
        f"You have a place at {event}",
        0,
        "You are off the waiting list.",
    )


def left(event: Event, user_id: int | None) -> None:
    for kind in KINDS if user_id else ():
        notices.withdraw(kind, subject=event.pk, user=user_id)


def mark_read(event: Event, user: User) -> None:
    notices.mark_read(user, subject=event.pk, kind__in=[kind.key for kind in KINDS])


def remind() -> None:
    """The server calls it every ten minutes. A deadline that is moved is a new one."""
    now = timezone.now()
    lists = Submission.objects.filter(
        format=OuterRef("pk"),
        player=OuterRef(OuterRef("pk")),
        status__in=(Status.SUBMITTED, Status.ACCEPTED),
    )
    for event in Event.objects.filter(deadline__range=(now, now + REMINDER), revealed_at=None):
        item = int(event.deadline.timestamp())
        told = Notice.objects.filter(kind=DEADLINE.key, subject=event.pk, item=item)
        owing = event.players.taking_part().filter(
            Exists(Format.objects.filter(~Exists(lists), event=event)), user__isnull=False
        )
        if users := list(
            owing.exclude(user__in=told.values("user")).values_list("user", flat=True)
        ):
            with transaction.atomic():
                notices.withdraw(DEADLINE, subject=event.pk, user__in=users)
                text, detail = f"Your list for {event} is due", f"By {event.local_deadline}."
                _send(DEADLINE, users, event, text, item, detail)


def _send(
    kind: Kind, user_ids: Iterable[int | None], event: Event, text: str, item: int, detail: str
) -> None:
    address = event.get_absolute_url()
    notices.send(
        kind, user_ids, subject=event.pk, item=item, text=text, detail=detail, address=address
    )
