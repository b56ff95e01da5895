"""Links that set a new password, and the e-mails that carry them."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from allauth.account.forms import default_token_generator
from allauth.account.utils import filter_users_by_email, user_pk_to_url_str
from allauth.core.internal import ratelimit
from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import connection
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from builder.accounts.models import User
from rules.engine.limits import Refused

logger = logging.getLogger(__name__)
_senders = ThreadPoolExecutor(2, "mail")


def reset_path(user: User) -> str:
    key = user_pk_to_url_str(user), default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=key)


def mail_server() -> BaseEmailBackend:
    """An open connection. It is made for any address, so its failure says nothing of accounts."""
    server: BaseEmailBackend = mail.get_connection()
    try:
        server.open()
    except OSError as error:
        logger.error("The mail server failed: %s", error)
        _close(server)
        raise Refused(
            "The e-mail could not be sent. Try again, or ask the host for a reset link."
        ) from None
    return server


def send_later(request: HttpRequest, address: str, server: BaseEmailBackend) -> None:
    def send() -> None:
        try:
            send_links(request, address, server)
        except Exception:
            logger.exception("A reset link was not sent.")
        finally:
            connection.close()

    _senders.submit(send)


def send_links(request: HttpRequest, address: str, server: BaseEmailBackend) -> None:
    """Mails each account at the address, within the mailbox's limit, and closes the connection."""
    try:
        users = filter_users_by_email(address, is_active=True)
        usage = users and ratelimit.consume(
            request, app="allauth.account", action="reset_mail", key=address.lower()
        )
        if usage and not sum(_send(user, address, server) for user in users):
            usage.rollback()
    finally:
        _close(server)


def _send(user: User, address: str, server: BaseEmailBackend) -> int:
    context = {"username": user.username, "link": settings.PUBLIC_URL + reset_path(user)}
    text = render_to_string("accounts/reset_mail.txt", context)
    message = mail.EmailMessage("Reset your Battleline password", text, to=[user.email or address])
    try:
        return server.send_messages([message])
    except (OSError, ValueError) as error:
        logger.error("The reset link for %s was not sent: %s", user, error)
        return 0


def _close(server: BaseEmailBackend) -> None:
    with suppress(OSError):
        server.close()
