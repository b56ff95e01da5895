import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from builder.accounts.models import User
from builder.clubs.services import library
from builder.notices import mail, subscriptions
from builder.notices.models import Notice, Subscription
from builder.profile.services import set_email
from tests.support.cast import text_of
from tests.support.postgres import free_port
from tests.support.smtp import MailServer
from tests.support.tasks import work

ADDRESS = "owner@club.example"


@pytest.fixture
def smtp(owner, settings):
    with MailServer() as server:
        settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://club.example"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        set_email(owner.user, ADDRESS)
        yield server


@pytest.fixture
def subscribed(owner, smtp):
    return Subscription.objects.create(user=owner.user, address=ADDRESS, confirmed=True)


def link(message, path):
    return re.search(rf"https://club\.example({path}\S+)", message.get_content())[1]


def test_only_a_member_who_asked_and_confirmed_gets_mail(owner, clubmate, visitor, comment, smtp):
    comment(clubmate, "Before asking")
    owner.post("/me/mail/")
    assert smtp.received == []
    work()
    [asking] = smtp.received
    confirm = link(asking, "/mail/confirm/")
    assert confirm not in owner.read("/me/")
    visitor.read(confirm)
    comment(clubmate, "Before confirming")
    assert "now goes to" in text_of(visitor.post(confirm, follow=True))
    comment(clubmate, "Fighters & bombers")
    assert len(smtp.received) == 1
    work()
    [_, news] = smtp.received
    assert (news["To"], news["Subject"]) == (ADDRESS, "clubmate commented on Kha'Ri")
    assert re.findall("^> (.*?)\r?$", news.get_content(), re.M) == ["Fighters & bombers"]
    assert owner.get(link(news, "/me/notices/")).url.endswith("#comments")


def test_each_notice_is_mailed_once_and_those_that_wait_go_together(
    clubmate, comment, smtp, subscribed
):
    comment(clubmate, "One")
    comment(clubmate, "Two")
    work()
    mail.start()
    work()
    assert [message["Subject"] for message in smtp.received] == ["2 notices from Battleline"]


def test_the_unsubscribe_link_needs_no_sign_in(owner, clubmate, comment, smtp, subscribed):
    comment(clubmate)
    work()
    stop, stranger = link(smtp.received[0], "/mail/stop/"), Client(enforce_csrf_checks=True)
    assert urlsplit(smtp.received[0]["List-Unsubscribe"].strip("<> ")).path == stop
    assert "Stop the e-mails" in text_of(stranger.get(stop))
    comment(clubmate, "Already queued")
    assert Notice.objects.exclude(mail_at=None).exists()
    assert "No more news" in text_of(stranger.post(stop, {"List-Unsubscribe": "One-Click"}))
    work()
    assert "You will get your notices" in text_of(owner.post("/me/mail/", follow=True))
    work()
    assert len(smtp.received) == 1


@pytest.mark.parametrize("change", ["withdrawn", "read", "new address", "deactivated"])
def test_what_has_changed_since_the_notice_stops_its_mail(
    owner, clubmate, club, listing, comment, smtp, subscribed, change
):
    comment(clubmate)
    {
        "withdrawn": lambda: library.withdraw(club.memberships.first(), listing.fleet_list),
        "read": lambda: owner.read(listing.get_absolute_url()),
        "new address": lambda: User.objects.update(email="other@club.example"),
        "deactivated": lambda: User.objects.update(is_active=False),
    }[change]()
    work()
    assert smtp.received == []
    assert not Notice.objects.exclude(mail_at=None).exists()


def test_a_new_address_must_be_confirmed_again(owner, subscribed):
    set_email(owner.user, "other@club.example")
    assert not subscriptions.subscribe(owner.user).confirmed
    assert owner.post(f"/mail/confirm/{subscribed.confirm_token}/").status_code == 404


def test_mail_that_was_refused_is_tried_again_later(clubmate, comment, smtp, subscribed):
    smtp.refusing = True
    comment(clubmate)
    work()
    smtp.refusing = False
    assert Notice.objects.get().mail_at > timezone.now()
    Notice.objects.update(mail_at=timezone.now())
    mail.start()
    work()
    assert len(smtp.received) == 1


def test_a_server_that_is_down_is_waited_for_once(
    owner, clubmate, comment, subscribed, settings, caplog
):
    settings.EMAIL_PORT = free_port()
    set_email(clubmate.user, "mate@club.example")
    Subscription.objects.create(user=clubmate.user, address="mate@club.example", confirmed=True)
    comment(clubmate)
    comment(owner)
    work()
    assert Notice.objects.filter(mail_at__gt=timezone.now()).count() == 2
    assert caplog.text.count("were not sent") == 1


def test_nobody_can_flood_an_address(owner, clubmate, comment, smtp, monkeypatch):
    for _ in range(subscriptions.DAILY_LINKS + 1):
        reply = owner.post("/me/mail/", follow=True)
        work()
    assert "3 links have been sent today" in text_of(reply)
    Subscription.objects.update(confirmed=True)
    monkeypatch.setattr(mail, "DAILY", 1)
    for text in ("One", "Two"):
        comment(clubmate, text)
        work()
    assert len(smtp.received) == subscriptions.DAILY_LINKS + 1


def test_a_server_without_mail_offers_none(owner):
    assert "By e-mail" not in owner.read("/me/")
    assert "sends no e-mail" in text_of(owner.post("/me/mail/", follow=True))
