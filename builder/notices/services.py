"""Sending notices, taking them back, and marking them as read."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from django.utils.text import Truncator

from builder.accounts.models import User
from builder.notices import mail
from builder.notices.kinds import Kind
from builder.notices.models import Notice

#: Of one user, the newest notices that are kept; and for how long.
MOST, KEPT = 200, timedelta(days=90)
DETAIL_LENGTH = 200


@transaction.atomic
def send(
    kind: Kind,
    user_ids: Iterable[int | None],
    *,
    subject: str,
    item: int = 0,
    text: str,
    address: str,
    detail: str = "",
) -> None:
    """Tells each user once of this kind, subject and item. To tell them again, `withdraw` first.

    Call it in the transaction that makes the news. None, for a player with no account, is skipped.
    """
    users = {user_id for user_id in user_ids if user_id}
    if not users:
        return
    subscribers = mail.subscribers().filter(user__in=users).values_list("user", flat=True)
    mail_at = dict.fromkeys(subscribers, timezone.now())
    about = {"kind": kind.key, "subject": subject, "item": item, "address": address}
    words = {"text": text, "detail": excerpt(detail)}
    Notice.objects.bulk_create(
        (Notice(user_id=one, mail_at=mail_at.get(one), **about, **words) for one in sorted(users)),
        ignore_conflicts=True,
    )
    age = Window(RowNumber(), partition_by=F("user"), order_by="-pk")
    surplus = Notice.objects.filter(user__in=users).annotate(age=age).filter(age__gt=MOST)
    Notice.objects.filter(pk__in=surplus.values("pk")).delete()
    if mail_at:
        mail.start()


def excerpt(text: str) -> str:
    return Truncator(" ".join(text.split())).chars(DETAIL_LENGTH)


def withdraw(kind: Kind, **which: Any) -> None:
    """Deletes notices that are no longer true. `which` filters on `subject`, `item` or `user`."""
    Notice.objects.filter(kind=kind.key, **which).delete()


def mark_read(user: User, **which: Any) -> None:
    """It writes only if there are any, so any page may call it."""
    unread = Notice.objects.filter(user=user, unread=True, **which)
    if unread.exists():
        unread.update(unread=False, mail_at=None)


def tidy() -> None:
    """Deletes old notices. It writes only if there are any."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT)
    if old.exists():
        old.delete()
