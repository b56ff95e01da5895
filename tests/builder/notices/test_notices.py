import io
import json
import re
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from builder.accounts.models import User
from builder.clubs.services import library, members
from builder.houserules.services import announcements
from builder.lists import deletion
from builder.notices import services
from builder.notices.kinds import visible
from builder.notices.models import Notice
from builder.profile import deletion as accounts
from builder.upkeep.services import retention
from tests.support.cast import Person, newest, queries


def unread(person):
    return int(
        re.search(r'aria-label="For you(?:, (\d+) unread)?"', person.read("/lists/"))[1] or 0
    )


def asked_of_notices(action):
    with CaptureQueriesContext(connection) as captured:
        assert action().status_code < 300
    return sum("notices_" in query["sql"] for query in captured)


def test_a_comment_is_news_to_the_lists_owner_and_its_thread(owner, clubmate, club, comment):
    members.join((bystander := Person("bystander")).user, club)
    comment(clubmate, "<b>More</b> fighters")
    comment(clubmate, "<b>More</b> fighters")
    assert [unread(one) for one in (owner, clubmate, bystander)] == [1, 0, 0]
    page = owner.get("/me/").content.decode()
    assert "clubmate commented on Kha&#x27;Ri" in page
    assert "&lt;b&gt;More" in page
    comment(owner)
    assert [unread(one) for one in (owner, clubmate, bystander)] == [1, 1, 0]


def test_a_notice_is_read_by_opening_it_or_its_page(owner, clubmate, listing, comment):
    comment(clubmate)
    address = Notice.objects.get().get_absolute_url()
    assert clubmate.get(address).url == "/me/"
    owner.get(listing.get_absolute_url(), headers={"Battleline-Keep": "1"})
    assert unread(owner) == 1
    assert owner.get(address).url == listing.get_absolute_url() + "#comments"
    assert unread(owner) == 0
    comment(clubmate, "Again")
    owner.read(listing.get_absolute_url())
    assert unread(owner) == 0


def test_marking_all_spares_what_the_page_did_not_show(owner, clubmate, comment):
    comment(clubmate)
    shown = re.search(r'name="newest" value="(\d+)"', owner.read("/me/"))[1]
    comment(clubmate, "Later")
    owner.post("/me/notices/read/", {"newest": shown})
    assert Notice.objects.get(unread=True).detail == "Later"


@pytest.mark.parametrize("loss", ["removed", "withdrawn", "binned", "deleted"])
def test_nothing_is_shown_to_someone_who_may_no_longer_see_it(
    owner, clubmate, club, narn, comment, loss
):
    comment(clubmate)
    made, boss = comment(owner, "zzsecret"), club.memberships.get(user=owner.user)
    address = clubmate.user.notices.get().get_absolute_url()
    assert "zzsecret" in clubmate.read("/me/")
    {
        "removed": lambda: members.remove(boss, club.memberships.get(user=clubmate.user)),
        "withdrawn": lambda: library.withdraw(boss, narn),
        "binned": lambda: deletion.set_binned(narn, binned=True),
        "deleted": lambda: library.delete_comment(boss, made),
    }[loss]()
    assert unread(clubmate) == 0
    assert "zzsecret" not in clubmate.read(address)
    assert downloaded(clubmate) == []


def downloaded(person):
    archive = zipfile.ZipFile(io.BytesIO(person.get("/account/download/").getvalue()))
    return json.loads(archive.read("notices.json"))


def test_new_house_rules_are_news_until_their_changes_are_read(owner, clubmate, club):
    ruleset = newest("acta")
    for _ in range(2):
        announcements.announce(club, ruleset, club.memberships.get(user=owner.user))
    assert (unread(owner), unread(clubmate)) == (0, 1)
    assert f"Tuesday Club has published {ruleset}" in clubmate.read("/me/")
    clubmate.read(Notice.objects.get().address)
    assert unread(clubmate) == 0


def test_the_first_page_has_a_strip_only_when_there_is_something(owner, clubmate, comment):
    assert "card strip" not in owner.read("/")
    comment(clubmate)
    assert "1 new" in owner.read("/")


def test_the_count_is_one_query_on_a_page_and_none_elsewhere(owner, visitor, narn):
    battle = owner.post("/play/", {"a": narn.get_absolute_url()}).url
    assert asked_of_notices(lambda: owner.get("/")) == 1
    assert asked_of_notices(lambda: owner.edit(narn, op="more", id="flag")) == 0
    assert asked_of_notices(lambda: owner.get(f"{battle}moves/?after=0")) == 0
    assert asked_of_notices(lambda: owner.get("/", headers={"Battleline-Keep": "1"})) == 0
    assert asked_of_notices(lambda: visitor.get("/")) == 0


def test_no_audience_reads_anything_that_the_headers_kept_query_would_freeze(
    owner, django_assert_num_queries
):
    with django_assert_num_queries(0):
        first, second = (visible(one).query for one in (owner.user, User(pk=owner.user.pk)))
        assert first.sql_with_params() == second.sql_with_params()


def test_the_page_and_the_sending_cost_the_same_at_any_size(owner, clubmate, club, comment):
    def costs(text):
        with CaptureQueriesContext(connection) as sending:
            comment(clubmate, text)
        return len(sending), queries(lambda: owner.get("/me/"))

    few = costs("One")
    for name in ("third", "fourth"):
        members.join((person := Person(name)).user, club)
        comment(person)
    assert costs("Two") == few


def test_notices_are_bounded_and_tidied(owner, clubmate, comment, monkeypatch):
    monkeypatch.setattr(services, "MOST", 2)
    for text in ("One", "Two", "Three " * 100):
        comment(clubmate, text)
    newest_one, older = owner.user.notices.all()
    assert (len(newest_one.detail), older.detail) == (services.DETAIL_LENGTH, "Two")
    Notice.objects.filter(pk=older.pk).update(created_at=timezone.now() - services.KEPT)
    retention.tidy(retention.Policy())
    assert Notice.objects.get() == newest_one


def test_notices_are_downloaded_and_go_with_either_account(owner, clubmate, comment):
    comment(clubmate, "Theirs")
    comment(owner, "Ours")
    assert [one["detail"] for one in downloaded(clubmate)] == ["Ours"]
    accounts.delete(clubmate.user)
    assert not Notice.objects.exists()
