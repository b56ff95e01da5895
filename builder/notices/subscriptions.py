"""Asking for notices by e-mail, proving the address, and stopping them."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from builder.accounts.closing import lock_open
from builder.accounts.models import User
from builder.accounts.viewer import digest
from builder.core.allowances import Allowance
from builder.notices.models import Subscription
from builder.tasks import services as tasks
from builder.tasks.work import Work
from rules.engine.limits import Refused

logger = logging.getLogger(__name__)

#: Links to confirm in a day: from one account, and to one address.
DAILY_LINKS = 3


def current() -> QuerySet[Subscription]:
    """Those that are wanted, and whose address is still their account's."""
    return Subscription.objects.filter(active=True, address=F("user__email"))


@transaction.atomic
def subscribe(user: User) -> Subscription:
    """An address that is not yet confirmed is sent a link, and nothing else until it is opened."""
    if not settings.MAIL_CONFIGURED:
        raise Refused("This site sends no e-mail.")
    lock_open(user)
    user.refresh_from_db(fields=["email"])
    if not user.email:
        raise Refused("Give your account an e-mail address first.")
    Subscription.objects.filter(user=user).exclude(address=user.email).delete()
    wish = {"address": user.email, "active": True}
    subscription = Subscription.objects.update_or_create(user=user, defaults=wish)[0]
    if not subscription.confirmed:
        for key in (user.pk, digest(user.email.lower())):
            links = Allowance(f"confirm-mail-{key}", DAILY_LINKS, 24 * 3600)
            links.require(f"{DAILY_LINKS} links have been sent today. Use one, or ask tomorrow.")
            links.spend(1)
        tasks.start(Confirmation, "Sending e-mail", {"subscription": subscription.pk}, total=1)
    return subscription


def confirm(subscription: Subscription) -> None:
    Subscription.objects.filter(pk=subscription.pk).update(confirmed=True)


def stop(user_id: int) -> None:
    Subscription.objects.filter(user=user_id).update(active=False)


def forget(user: User) -> None:
    Subscription.objects.filter(user=user).delete()


class Confirmation(Work):
    def step(self) -> None:
        waiting = current().filter(pk=self.task.arguments["subscription"], confirmed=False)
        # Finished first, so that it is never sent twice. The user can ask again.
        if self.finish() and (subscription := waiting.select_related("user").first()):
            _send_link(subscription)


def _send_link(subscription: Subscription) -> None:
    link = settings.PUBLIC_URL + reverse("confirm-mail", args=[subscription.confirm_token])
    text = render_to_string("notices/confirm_mail.txt", {"user": subscription.user, "link": link})
    try:
        EmailMessage("Confirm your Battleline e-mails", text, to=[subscription.address]).send()
    except (OSError, ValueError) as error:
        logger.error("The link to confirm for %s was not sent: %s", subscription.user, error)
