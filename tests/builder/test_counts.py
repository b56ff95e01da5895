"""Nothing that is cheap to make can be made without end."""

from datetime import UTC, datetime

import pytest

from builder.api import tokens
from builder.clubs.models import Club, Comment
from builder.clubs.services import library, members
from builder.collection import services as collections
from builder.collection.models import AppliedKey
from builder.events.models import Submission
from builder.events.services import events
from builder.events.services.access import event_access
from builder.houserules.services import drafts
from builder.lists import shares
from rules.engine.limits import TooLarge
from tests.support.cast import newest, text_of

WHEN = {"deadline": "2999-06-18T09:00", "time_zone": "UTC"}


@pytest.fixture
def boss(club):
    return club.memberships.first()


@pytest.fixture
def event(boss):
    deadline = datetime(2999, 1, 1, tzinfo=UTC)
    return events.create(boss, newest("acta"), name="Open", deadline=deadline, time_zone="UTC")


def page(person, path, **form):
    return text_of(person.post(path, form, follow=True))


def api(person, path, **body):
    bearer = {"Authorization": f"Bearer {tokens.issue(person.user, 'tests')}"}
    reply = person.post(f"/api/v1/{path}", body, "application/json", headers=bearer)
    return reply.status_code, reply.json().get("error", "").partition(". ")[0]


def test_a_list_past_its_share_links_takes_no_more_until_enough_are_revoked(owner, narn, limit):
    links, path = [shares.create(narn) for _ in range(3)], f"/lists/{narn.pk}/share/"
    shares.to_print(links[2], narn.revisions.get())
    limit(share_links=2)
    for link in links[:2]:
        assert "A list can have 2 share links" in page(owner, path)
        assert "The link is revoked" in page(owner, f"{path}{link.pk}/revoke/")
    owner.post(path)
    assert len(shares.links(narn)) == 2


def test_an_account_starts_and_joins_only_so_many_clubs(owner, outsider, club, limit):
    limit(clubs=1)
    refused = page(owner, "/clubs/new/", name="Typed name")
    assert "You can be in 1 club." in refused
    assert 'value="Typed name"' in refused
    assert api(owner, "clubs/", name="More") == (413, "You can be in 1 club")
    invitation = f"/join/{club.invitation}/"
    assert "You are a member" in page(owner, invitation)
    own = members.create(outsider.user, "Own")
    assert "You can be in 1 club." in page(outsider, invitation)
    members.close(own)
    assert api(outsider, "clubs/", name="Again") == (429, "You can start 1 club a day")
    assert "You are a member" in page(outsider, invitation)
    assert Club.objects.count() == 2


@pytest.mark.parametrize(
    ("name", "words"),
    [("list_comments", "A list can have 1 comment"), ("account_comments", "can keep 1 comment")],
)
def test_a_comment_past_a_limit_stays_in_its_form(owner, boss, narn, limit, name, words):
    listing = library.share(boss, narn)
    first, _ = (library.comment(boss, listing, text) for text in ("One", "Two"))
    limit(**{name: 1})
    path = f"{listing.get_absolute_url()}comments/"
    for headers in ({}, {"HX-Request": "true"}):
        refused = text_of(owner.post(path, {"text": "Typed words"}, headers=headers))
        assert words in refused
        assert "Typed words</textarea>" in refused
    owner.post(f"{path}{first.pk}/delete/")
    assert [one.text for one in Comment.objects.all()] == ["Two"]


def test_a_club_has_only_so_many_events(owner, club, event, limit):
    limit(events=1)
    path, form = f"/clubs/{club.pk}/events/new/", {**WHEN, "ruleset": event.ruleset_id}
    refused = page(owner, path, name="Typed name", **form)
    assert "A club can have 1 event." in refused
    assert 'value="Typed name"' in refused
    body = {**WHEN, "deadline": "2999-06-18T09:00Z", "club": club.pk, "ruleset": {"id": "acta"}}
    assert api(owner, "events/", name="More", **body) == (413, "A club can have 1 event")
    owner.post(f"/events/{event.pk}/delete/")
    owner.post(path, {"name": "Next", **form})
    assert club.events.get().name == "Next"


def test_a_full_event_takes_no_new_player_but_serves_those_it_has(owner, clubmate, event, limit):
    limit(players=1)
    path = f"/events/{event.pk}/"
    owner.post(f"{path}enter/")
    for form in ({"name": "Walk-in"}, {"name": "clubmate", "account": "on"}):
        refused = page(owner, f"{path}players/", **form)
        assert "An event can have 1 player." in refused
        assert form["name"] in refused
    assert "An event can have 1 player." in page(clubmate, f"{path}enter/")
    owner.post(f"{path}verdicts-only/", {"verdicts_only": "true"})
    assert event.players.get().verdicts_only


def test_a_player_replaces_a_submission_only_so_often(owner, narn, event, limit):
    limit(submissions=1)
    access = event_access(owner.user, event.pk)
    event_format = events.save_format(access, None, name="Round", values={}, extras={})
    path, body = f"events/{event.pk}/submissions/", {"list": narn.pk, "format": event_format.pk}
    assert api(owner, path, **body)[0] < 300
    owner.edit(narn, op="more", id="escort")
    status, words = api(owner, path, **body)
    assert (status, "can make 1 submission for one format" in words) == (413, True)
    assert Submission.objects.get().status == "submitted"


def test_a_club_keeps_only_so_many_versions_of_its_rules(owner, club, boss, limit):
    limit(club_versions=0)
    refused = page(owner, f"/clubs/{club.pk}/rules/", source=newest("acta").pk, name="Typed name")
    assert "A club can keep 0 versions" in refused
    assert 'value="Typed name"' in refused
    assert not drafts.owned(boss)


def test_collections_are_for_only_so_many_games_and_keep_their_newest_keys(
    owner, limit, monkeypatch
):
    limit(collections=1)
    monkeypatch.setattr(collections, "KEYS_KEPT", 2)
    for key in "abcbc":
        collections.change(owner.viewer, "acta", lambda n: {"x": n.get("x", 0) + 1}, key)
    assert (collections.counts(owner.viewer, "acta"), AppliedKey.objects.count()) == ({"x": 3}, 2)
    with pytest.raises(TooLarge, match="a collection for 1 game"):
        collections.change(owner.viewer, "another", dict)
