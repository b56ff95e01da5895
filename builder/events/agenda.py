"""A user's events to come, and the lists that they owe."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils import timezone

from builder.accounts.models import User
from builder.events import registry
from builder.events.models import Event, Player, PlayerState, Status, Submission
from builder.events.services.access import visible_events
from builder.notices.agenda import MOST, Item, Urgency
from builder.notices.services import excerpt
from rules.engine.text import listed

#: An event without a date is taken to be past this long after its deadline.
UNDATED = timedelta(days=30)


def items(user: User) -> Iterator[Item]:
    now = timezone.now()
    ahead = Q(starts_at__gt=now - timedelta(days=1)) | Q(ends_at__gt=now)
    ahead |= Q(starts_at=None, deadline__gt=now - UNDATED)
    places = user.players.filter(state__in=(PlayerState.ENTERED, PlayerState.WAITING))
    open_to_all = Q(sign_up_open=True, deadline__gt=now, revealed_at=None)
    found = visible_events(user).annotate(mine=Exists(places.filter(event=OuterRef("pk"))))
    for finished in registry.finished:
        found = found.exclude(finished)
    current = Submission.objects.exclude(status=Status.REPLACED)
    events = found.filter(ahead, Q(mine=True) | open_to_all).prefetch_related(
        "formats",
        Prefetch("players", user.players.prefetch_related(Prefetch("submissions", current))),
    )
    for event in events.order_by("-mine", "deadline")[:MOST]:
        yield from _of_event(event, next(iter(event.players.all()), None))


def _of_event(event: Event, player: Player | None) -> Iterator[Item]:
    item = partial(Item, event.name, address=event.get_absolute_url(), subject=event.pk)
    date = event.local(event.starts_at) if event.starts_at else ""
    where = " · ".join(filter(None, [date, event.place]))
    later = partial(item, urgency=Urgency.LATER, when=event.starts_at or event.deadline)
    if player is None:
        if not event.started:
            yield later("Sign-up is open", detail=where or f"Lists are due {event.local_deadline}")
    elif player.state == PlayerState.WAITING and not event.over:
        yield later("You are on the waiting list", detail=where)
    elif player.takes_part:
        for title, detail in _owed(event, player):
            yield item(title, urgency=Urgency.TO_DO, detail=detail, when=event.deadline)
        if not (event.over or event.started):
            yield later("You are playing", detail=where)


def _owed(event: Event, player: Player) -> Iterator[tuple[str, str]]:
    handed_in = {one.format_id: one for one in player.submissions.all()}
    formats = list(event.formats.all())
    for one in formats:
        if one.pk in handed_in and handed_in[one.pk].status == Status.RETURNED:
            yield f"Your {one} list was returned", excerpt(handed_in[one.pk].note)
    missing = [one.name for one in formats if one.pk not in handed_in]
    if missing and (player.may_be_late or not event.closed):
        due = "You may be late" if event.closed else f"By {event.local_deadline}"
        yield f"Hand in your {listed(missing)} list{'s' * (len(missing) > 1)}", due
