from datetime import timedelta

import pytest
from django.utils import timezone

from builder.clubs.services import members
from builder.events import notices
from builder.events.models import Event, Player
from builder.events.services import events, players, submissions
from builder.events.services.access import event_access
from builder.notices import agenda
from builder.notices.kinds import visible
from tests.support.cast import now, queries
from tests.support.lists import fleet
from tests.support.tournaments import new_event


def news(person):
    return [notice.text for notice in visible(person.user)]


def coming(person):
    return [item.title for item in agenda.items(person.user)]


@pytest.fixture
def desk(owner, clubmate, club):
    access = new_event(club, owner.user, [clubmate.user])
    events.save_format(access, None, name="Raid", values={}, extras={})
    return access


def hand_in(person, desk):
    revision = now(person.start(fleet("narn", "narn/katoc"))).revision
    access = event_access(person.user, desk.event.pk)
    return submissions.submit(access, desk.event.formats.get(), revision)


def test_a_list_is_owed_until_it_is_in_and_again_once_it_is_returned(owner, clubmate, desk):
    assert (coming(owner), coming(clubmate)) == (["Sign-up is open"], ["Hand in your Raid list"])
    assert "Summer Open" not in owner.read("/")
    assert "Hand in your Raid list" in clubmate.read("/")
    submission = hand_in(clubmate, desk)
    assert coming(clubmate) == ["You are playing"]
    submissions.review(desk, submission, "returned", "Too few ships.")
    assert news(clubmate) == ["Your Raid list for Summer Open was returned"]
    assert clubmate.read("/me/").count("Too few ships.") == 2
    clubmate.read(desk.event.get_absolute_url())
    submissions.review(desk, submission, "returned", "Too few ships.")
    assert not clubmate.user.notices.get().unread
    hand_in(clubmate, desk)
    assert (news(clubmate), coming(clubmate)) == ([], ["You are playing"])


def test_an_accepted_list_is_no_longer_said_to_be_returned(clubmate, desk):
    submission = hand_in(clubmate, desk)
    submissions.review(desk, submission, "returned", "Too few ships.")
    submissions.review(desk, submission, "accepted")
    assert news(clubmate) == []


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_guest_hears_of_their_place_until_they_are_removed(clubmate, outsider, desk, by_hand):
    Event.objects.update(cap=1)
    guest = players.admit(desk, "outsider")
    assert coming(outsider) == ["You are on the waiting list"]
    if by_hand:
        players.give_place(desk, guest)
    else:
        players.dismiss(desk, Player.objects.get(user=clubmate.user))
    assert news(outsider) == ["You have a place at Summer Open"]
    players.dismiss(desk, guest)
    assert (news(outsider), coming(outsider)) == ([], [])


def test_only_those_who_owe_a_list_are_reminded_and_only_once(owner, clubmate, club, desk):
    hand_in(owner, desk)
    notices.remind()
    assert news(clubmate) == []
    Event.objects.update(deadline=timezone.now() + timedelta(hours=5))
    notices.remind()
    first = clubmate.user.notices.get()
    notices.remind()
    assert (news(owner), list(visible(clubmate.user))) == ([], [first])
    assert first.text == "Your list for Summer Open is due"
    members.remove(*club.memberships.all())
    assert (news(clubmate), coming(clubmate)) == ([], [])


def test_a_past_event_is_not_coming_up(clubmate, desk):
    submissions.review(desk, hand_in(clubmate, desk), "returned", "Too few ships.")
    Event.objects.update(starts_at=timezone.now() - timedelta(days=2))
    assert coming(clubmate) == []


def test_the_pages_cost_the_same_with_more_events(owner, clubmate, club, desk):
    few = [queries(lambda page=page: clubmate.get(page)) for page in ("/", "/me/")]
    for _ in range(3):
        access = new_event(club, owner.user, [clubmate.user])
        events.save_format(access, None, name="Raid", values={}, extras={})
        submissions.review(access, hand_in(clubmate, access), "returned", "No.")
    assert [queries(lambda page=page: clubmate.get(page)) for page in ("/", "/me/")] == few
