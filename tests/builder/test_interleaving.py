"""What a request checked is changed just before it writes. It must then store nothing."""

import json
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.api import tokens
from builder.clubs.models import Club, Listing, Membership
from builder.clubs.services import library, members
from builder.events.models import Event, Format, Player, Submission
from builder.events.services import events, players, submissions
from builder.events.services.access import event_access
from builder.houserules.services import drafts
from builder.lists import deletion, shares
from builder.lists.models import FleetList, Share
from rules.models import RuleSet
from tests.support.cast import newest, text_of
from tests.support.interleaving import before_the_write, stored
from tests.support.lists import fleet

PAST, FUTURE = datetime(2020, 1, 1, tzinfo=UTC), datetime(2999, 1, 1, tzinfo=UTC)
WHEN = {"name": "Open", "deadline": "2999-06-18T09:00", "time_zone": "UTC"}
APPS = "clubs", "events", "lists", "battles", "houserules"


@pytest.fixture
def world(owner, clubmate, outsider, club, narn):
    """The clubmate is a second owner of the club. It is their requests that are overtaken."""
    boss, member = club.memberships.all()
    members.set_role(boss, member, "owner")
    event = events.create(boss, newest("acta"), name="Open", deadline=FUTURE, time_zone="UTC")
    access = event_access(owner.user, event.pk)
    used, spare = (events.save_format(access, None, name=n, values={}, extras={}) for n in "ab")
    library.share(boss, narn)
    mine = clubmate.start(fleet("narn", "narn/gquan"))
    secret = tokens.issue(clubmate.user, "tests")
    names = {
        "club": club.pk,
        "event": event.pk,
        "format": used.pk,
        "spare": spare.pk,
        "boss": boss.pk,
        "theirs": narn.pk,
        "mine": mine.pk,
        "submission": submissions.submit(access, used, narn.revisions.get()).pk,
        "named": players.add_named(access, "Walk-in").pk,
        "comment": library.comment(boss, Listing.objects.get(), "Thoughts?").pk,
        "link": shares.create(narn).get_absolute_url(),
        "acta": event.ruleset_id,
    }

    def send(request, body):
        method, path = request.format(**names).split()
        body = {k: v.format(**names) if isinstance(v, str) else v for k, v in body.items()}
        if not path.startswith("/api/"):
            return getattr(clubmate, method.lower())(path, body)
        if "format" in body:
            body["format"] = int(body["format"])
        bearer = {"Authorization": f"Bearer {secret}"}
        return clubmate.generic(method, path, json.dumps(body), "application/json", headers=bearer)

    def overtaken(request, body, table, change):
        """The reply, which stored nothing."""
        left = []
        with before_the_write(table, lambda: (change(), left.append(stored(*APPS)))):
            reply = send(request, body)
        assert [stored(*APPS)] == left, request
        return reply

    rows = Membership.objects.filter(pk=member.pk)
    return SimpleNamespace(
        send=send,
        overtaken=overtaken,
        rows=rows,
        member=member,
        boss=boss,
        club=club,
        event=event,
        access=access,
        used=used,
        narn=narn,
        clubmate=clubmate,
    )


SUBMITS = [
    ("POST /events/{event}/formats/{format}/submit/", {"list": "{mine}"}),
    ("POST /api/v1/events/{event}/submissions/", {"list": "{mine}", "format": "{format}"}),
]
FOR_MEMBERS = [
    *SUBMITS,
    ("POST /events/{event}/enter/", {}),
    ("POST /events/{event}/formats/{format}/build/", {}),
    ("POST /api/v1/events/{event}/formats/{format}/lists/", {}),
    ("POST /clubs/{club}/lists/{mine}/share/", {}),
    ("PUT /api/v1/clubs/{club}/library/{mine}/", {}),
    ("POST /clubs/{club}/lists/{theirs}/comments/", {"text": "Late"}),
    ("POST /clubs/{club}/lists/{theirs}/", {}),
    ("POST /play/", {"a": "/clubs/{club}/lists/{theirs}/"}),
]
FOR_ORGANISERS = [
    ("POST /clubs/{club}/rename/", {"name": "Mine"}),
    ("POST /clubs/{club}/invitation/", {}),
    ("POST /clubs/{club}/members/{boss}/role/", {"role": "member"}),
    ("POST /clubs/{club}/members/{boss}/remove/", {}),
    ("POST /clubs/{club}/lists/{theirs}/withdraw/", {}),
    ("DELETE /api/v1/clubs/{club}/library/{theirs}/", {}),
    ("POST /clubs/{club}/lists/{theirs}/comments/{comment}/delete/", {}),
    ("POST /clubs/{club}/events/new/", {**WHEN, "ruleset": "{acta}"}),
    (
        "POST /api/v1/events/",
        {**WHEN, "deadline": "2999-06-18T09:00Z", "club": "{club}", "ruleset": {"id": "acta"}},
    ),
    ("POST /events/{event}/change/", WHEN),
    ("POST /events/{event}/delete/", {}),
    (
        "POST /events/{event}/formats/new/",
        {"name": "c", "form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0},
    ),
    ("PUT /api/v1/events/{event}/formats/{format}/", {"name": "c", "settings": {}}),
    ("POST /events/{event}/formats/{spare}/delete/", {}),
    ("POST /events/{event}/players/", {"name": "Another"}),
    ("POST /events/{event}/players/", {"name": "outsider", "account": "on"}),
    ("POST /events/{event}/players/{named}/", {"late": "true"}),
    ("POST /events/{event}/players/{named}/", {"present": "true"}),
    ("POST /events/{event}/players/{named}/", {"place": "on"}),
    ("POST /events/{event}/players/{named}/change/", {"name": "Renamed"}),
    ("POST /events/{event}/verdicts-only/", {"verdicts_only": "true"}),
    ("PATCH /api/v1/events/{event}/", {"cap": 1}),
    ("POST /events/{event}/players/{named}/", {"dismiss": "on"}),
    ("POST /events/{event}/players/{named}/list/", {"format": "{format}", "fleet_list": "{mine}"}),
    ("POST /events/{event}/submissions/{submission}/", {}),
    ("POST /events/{event}/submissions/{submission}/review/", {"status": "accepted"}),
    ("POST /api/v1/events/{event}/submissions/{submission}/review/", {"status": "accepted"}),
    ("POST /events/{event}/reveal/", {}),
    ("POST /api/v1/events/{event}/reveal/", {}),
    ("POST /clubs/{club}/rules/", {"source": "{acta}", "name": "Ours"}),
]


def test_someone_who_is_removed_meanwhile_writes_nothing_in_the_club(world):
    for request, body in FOR_MEMBERS:
        reply = world.overtaken(request, body, "clubs_membership", world.rows.delete)
        assert reply.status_code in (403, 404), request
        world.member.save()


def test_an_organiser_who_is_demoted_meanwhile_organises_nothing(world):
    for request, body in FOR_ORGANISERS:
        reply = world.overtaken(
            request, body, "clubs_membership", lambda: world.rows.update(role="member")
        )
        assert reply.status_code in (403, 404), request
        world.member.save()


def test_an_organiser_who_is_demoted_meanwhile_leaves_a_draft_alone(world):
    draft = drafts.copy(world.boss, newest("acta"), "Ours")
    for action, body in {
        "name": {"name": "Mine"},
        "publish": {"digest": draft.digest},
        "discard": {},
    }.items():
        request = f"POST /clubs/{{club}}/rules/{draft.pk}/{action}/"
        reply = world.overtaken(
            request, body, "clubs_membership", lambda: world.rows.update(role="member")
        )
        assert reply.status_code == 403
        world.member.save()
    assert RuleSet.objects.get(name="Ours").published_at is None


def test_an_organiser_cannot_remove_a_member_who_is_made_an_owner_meanwhile(world):
    world.rows.update(role="organiser")
    boss = Membership.objects.filter(pk=world.boss.pk)
    boss.update(role="member")
    request = "POST /clubs/{club}/members/{boss}/remove/"
    reply = world.overtaken(request, {}, "clubs_membership", lambda: boss.update(role="owner"))
    assert reply.status_code == 403


@pytest.mark.parametrize(
    ("change", "words"),
    [({"revealed_at": PAST}, "have been revealed"), ({"deadline": PAST}, "deadline has passed")],
)
def test_a_list_is_not_taken_after_a_reveal_or_deadline_that_came_meanwhile(world, change, words):
    for request, body in SUBMITS:
        reply = world.overtaken(
            request, body, "events_event", lambda: Event.objects.update(**change)
        )
        assert words in (world.clubmate.read(reply.url) if "Location" in reply else text_of(reply))
        world.event.save()


def test_leave_to_be_late_or_a_guests_place_that_ends_meanwhile_is_gone(world):
    Event.objects.update(deadline=PAST)
    world.rows.delete()
    player = players.admit(world.access, "clubmate")
    player.may_be_late = True
    for request, body in SUBMITS:
        for field in ("may_be_late", "guest"):
            player.save()
            ended = {field: False}
            world.overtaken(
                request, body, "events_event", lambda e=ended: Player.objects.update(**e)
            )


def ban(world):
    extras = {"banned_entries": ["narn/gquan"]}
    Format.objects.filter(pk=world.used.pk).update(extras=extras)


def test_a_list_is_judged_by_a_ban_that_came_meanwhile(world):
    assert world.send(*SUBMITS[1]).json()["submission"]["legal"]
    with before_the_write("events_format", lambda: ban(world)):
        assert not world.send(*SUBMITS[1]).json()["submission"]["legal"]


def test_a_list_is_not_accepted_under_a_ban_that_came_meanwhile(world):
    request = "POST /api/v1/events/{event}/submissions/{submission}/review/"
    reply = world.overtaken(request, {"status": "accepted"}, "events_format", lambda: ban(world))
    assert "has just been changed" in reply.json()["error"]
    assert Submission.objects.get().status == "submitted"


def test_a_list_that_is_withdrawn_meanwhile_takes_no_comment(world):
    request, gone = "POST /clubs/{club}/lists/{theirs}/comments/", Listing.objects.all().delete
    assert world.overtaken(request, {"text": "Late"}, "clubs_listing", gone).status_code == 404


def test_an_invitation_that_is_renewed_meanwhile_lets_nobody_in(world):
    world.rows.delete()
    request = f"POST /join/{world.club.invitation}/"
    reply = world.overtaken(
        request, {}, "clubs_club", lambda: Club.objects.update(invitation="new")
    )
    assert reply.status_code == 404


def test_a_link_that_is_revoked_or_binned_meanwhile_is_not_copied_played_or_printed(world):
    link = Share.objects.get()
    changes = {
        404: lambda: Share.objects.all().delete(),
        410: lambda: deletion.set_binned(world.narn, binned=True),
    }
    uses = [("POST {link}", {}), ("POST /play/", {"a": "{link}"}), ("GET {link}", {"as": "pdf"})]
    for status, change in changes.items():
        for request, body in uses:
            assert world.overtaken(request, body, "lists_share", change).status_code == status
            link.save()
            FleetList.objects.update(binned_at=None)


@pytest.mark.postgresql
def test_on_postgresql_the_check_is_made_after_the_clubs_lock_is_taken(world):
    """There, a transaction alone keeps nobody out."""
    for request, body in FOR_MEMBERS + FOR_ORGANISERS:
        with CaptureQueriesContext(connection) as captured:
            world.overtaken(request, body, "clubs_membership", world.rows.delete)
        sent = [query["sql"] for query in captured]
        lock = next(n for n, sql in enumerate(sent) if sql.endswith("FOR NO KEY UPDATE"))
        assert '"clubs_club"' in sent[lock], request
        assert '"clubs_membership"' in sent[lock + 1], request
        world.member.save()
