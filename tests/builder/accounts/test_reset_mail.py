import re
import time

import pytest

from builder.accounts.models import User
from tests.support.cast import text_of
from tests.support.smtp import MailServer

KNOWN, UNKNOWN = "owner@example.org", "nobody@example.org"


@pytest.fixture
def smtp(owner, settings, mail_at_once):
    """Not yet started."""
    server = MailServer()
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://club.example"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    User.objects.update(email=KNOWN)
    return server


def ask(visitor):
    """The page, which must be the same for an address with an account and one without."""
    pages = set()
    for address in (KNOWN, UNKNOWN):
        reply = visitor.post("/account/reset/", {"email": address}, follow=True)
        pages.add((reply.status_code, re.sub(r'value="[^"]*"', "", text_of(reply))))
    [(_, page)] = pages
    return page


def test_a_mail_server_that_is_down_or_refuses_uses_up_nothing_and_shows_no_account(smtp, visitor):
    for _ in range(3):
        assert "could not be sent" in ask(visitor)
    with smtp:
        smtp.refusing = True
        for _ in range(3):
            ask(visitor)
        smtp.refusing = False
        assert "on its way" in ask(visitor)
    [mail] = smtp.received
    assert mail["To"] == KNOWN
    path = re.search(r"https://club.example(\S+)", mail.get_content())[1]
    assert "Set password" in visitor.read(path)


def test_the_stated_waits_are_true(smtp, visitor, monkeypatch):
    start = time.time()

    def mails_after(seconds):
        monkeypatch.setattr(time, "time", lambda: start + seconds)
        assert "at most three in 15 minutes" in ask(visitor)
        return len(smtp.received)

    with smtp:
        assert [mails_after(0) for _ in range(10)] == [1, 2] + [3] * 8
        assert "Wait a minute" in ask(visitor)
        assert [mails_after(seconds) for seconds in (61, 899, 901)] == [3, 3, 4]
