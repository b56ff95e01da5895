"""Notices by e-mail. Tasks send them, so no request waits for the mail server."""

import logging
import smtplib
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from builder.core.allowances import Allowance, UsedUp
from builder.notices.kinds import visible
from builder.notices.models import Notice, Subscription
from builder.tasks import services as tasks
from builder.tasks.work import Work

logger = logging.getLogger(__name__)

#: After a failure, the wait before the next try; and the age at which a notice is given up.
RETRY, STALE = timedelta(minutes=10), timedelta(days=1)
#: E-mails to one user in a day. Later notices are only on their page.
DAILY = 50
_OF_ONE_MESSAGE = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, ValueError)


def subscribers() -> QuerySet[Subscription]:
    if not settings.MAIL_CONFIGURED:
        return Subscription.objects.none()
    return Subscription.objects.filter(
        confirmed=True, active=True, user__is_active=True, address=F("user__email")
    )


def start() -> None:
    """Starts a task if any e-mail is due. The server also calls it every ten minutes."""
    if newest := _due().first():
        # Keyed by the newest notice, because an older task may be just about to finish.
        tasks.start(Mailing, "Sending e-mail", {"notice": newest.pk}, total=1)


class Mailing(Work):
    def step(self) -> None:
        """One e-mail, with all that is due to one user."""
        first = _due().order_by("mail_at").first()
        if first is None:
            self.finish()
            return
        claimed = _claim(first.user_id)
        subscription = subscribers().select_related("user").filter(user=first.user_id).first()
        if subscription is None:
            return
        fresh = visible(subscription.user).filter(created_at__gt=timezone.now() - STALE)
        if notices := list(fresh.filter(pk__in=claimed, unread=True).order_by("pk")):
            _send(subscription, notices)


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(mail_at__lte=timezone.now())


@transaction.atomic
def _claim(user_id: int) -> list[int]:
    """Before the sending, so that a step which is cut short or run twice sends nothing twice."""
    claimed = list(_due().filter(user=user_id).select_for_update().values_list("pk", flat=True))
    Notice.objects.filter(pk__in=claimed).update(mail_at=None)
    return claimed


def _send(subscription: Subscription, notices: list[Notice]) -> None:
    allowance = Allowance(f"notice-mail-{subscription.user_id}", DAILY, 24 * 3600)
    try:
        allowance.require("")
        _message(subscription, notices).send()
    except UsedUp:
        return
    except (OSError, ValueError) as error:
        logger.error("Notices for %s were not sent: %s", subscription.user, error)
        later = timezone.now() + RETRY
        Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(mail_at=later)
        if not isinstance(error, _OF_ONE_MESSAGE):
            # The server is down. Waiting for it once for each user would hold up other tasks.
            _due().update(mail_at=later)
    else:
        allowance.spend(1)


def _message(subscription: Subscription, notices: list[Notice]) -> EmailMessage:
    site = settings.PUBLIC_URL
    stop = site + reverse("unsubscribe", args=[subscription.stop_token])
    context = {"user": subscription.user, "notices": notices, "site": site, "stop": stop}
    title = notices[0].text if len(notices) == 1 else f"{len(notices)} notices from Battleline"
    return EmailMessage(
        " ".join(title.split()),
        render_to_string("notices/mail.txt", context),
        to=[subscription.address],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
