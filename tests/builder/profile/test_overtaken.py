"""An account is deleted while a request from its second device is under way."""

import json

import pytest
from django.db import connection

from builder.accounts.models import User
from builder.api import tokens
from builder.profile import deletion, services
from tests.support.cast import Person, newest, text_of
from tests.support.interleaving import before_the_write, stored
from tests.support.lists import fleet

APPS = "accounts", "account", "api", "lists", "clubs", "collection", "houserules"
NARN = fleet("narn", "narn/gquan")


def overtaken(send, change):
    """The reply, which stored nothing."""
    left = []
    with before_the_write("accounts_user", lambda: (change(), left.append(stored(*APPS)))):
        reply = send()
    assert [stored(*APPS)] == left
    return reply


def delete(user):
    assert deletion.delete(User.objects.get(pk=user.pk)) is None
    with connection.cursor() as cursor:
        # The test's own transaction never commits, which is when foreign keys are checked.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def test_a_closed_account_gets_no_club_token_or_rule_set(club):
    for path, form in {
        "/clubs/new/": {"name": "Late"},
        f"/join/{club.invitation}/": {},
        "/account/tokens/": {"name": "Late"},
        "/my-games/": {"source": newest("acta").pk, "name": "Late"},
    }.items():
        leaver = Person("leaver")
        reply = overtaken(
            lambda p=path, f=form, who=leaver: who.post(p, f),
            lambda who=leaver: deletion._close(who.user.pk),
        )
        assert (reply.status_code, "you are signed out" in text_of(reply)) == (403, True), path


def test_a_closed_account_gets_no_address(owner):
    deletion._close(owner.user.pk)
    with pytest.raises(User.DoesNotExist):
        services.set_email(owner.user, "late@example.org")


@pytest.mark.postgresql
def test_a_list_for_a_deleted_account_is_refused_in_the_api_as_its_token_would_be(owner):
    bearer = {"Authorization": f"Bearer {tokens.issue(owner.user, 'tests')}"}
    reply = overtaken(
        lambda: owner.post("/api/v1/lists/", json.dumps(NARN), "application/json", headers=bearer),
        lambda: delete(owner.user),
    )
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")
    assert "has just been deleted" in reply.json()["error"]


@pytest.mark.postgresql
def test_an_organiser_is_told_that_the_account_they_admit_has_just_gone(owner, outsider, club):
    when = {"name": "Open", "deadline": "2999-06-18T09:00", "time_zone": "UTC"}
    owner.post(f"/clubs/{club.pk}/events/new/", {**when, "ruleset": newest("acta").pk})
    event, found = club.events.get(), User.objects.named("outsider")
    delete(outsider.user)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(User.objects, "named", lambda name: found)
        reply = owner.post(f"/events/{event.pk}/players/", {"name": "outsider", "account": "on"})
    assert (reply.status_code, event.players.count()) == (409, 0)
