import io
import json
from itertools import pairwise
from zipfile import ZipFile

import pytest
from django.utils import timezone

from builder.accounts import registry
from builder.accounts.models import User
from builder.api import tokens
from builder.clubs.models import Club, Comment, Listing, Membership, Role
from builder.clubs.services import members
from builder.events.models import Event, Player, Submission
from builder.lists import deletion, queries
from builder.lists.models import Design, FleetList, Owned, Revision, Share
from builder.profile import deletion as account_deletion
from builder.tasks.models import Task
from tests.support.cast import Person, counts, text_of
from tests.support.lists import fleet
from tests.support.tasks import work


@pytest.fixture
def club(owner, narn):
    """The owner's club, with one of everything."""
    club = members.create(owner.user, "Walsall").club
    Listing.objects.create(club=club, fleet_list=narn)
    Comment.objects.create(club=club, fleet_list=narn, author=owner.user, text="More escorts")
    Share.objects.create(fleet_list=narn)
    Design.objects.create(owner=owner.user, game="acta", name="Flag", document={"entry": "x"})
    terms = {"club": club, "ruleset": narn.ruleset, "deadline": timezone.now(), "time_zone": "UTC"}
    Event.objects.create(name="Missed", **terms).players.create(user=owner.user)
    event = Event.objects.create(name="Open", **terms)
    Submission.objects.create(
        player=event.players.create(user=owner.user),
        format=event.formats.create(name="Raid"),
        revision=narn.revisions.get(),
    )
    deletion.set_binned(owner.start(fleet("narn", name="../Old")), binned=True)
    return club


def downloaded(person):
    with ZipFile(io.BytesIO(person.get("/account/download/").getvalue())) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def delete(person, password="a long password"):
    return person.post("/account/delete/", {"password": password})


def test_the_download_holds_everything_and_its_lists_import_again(owner, outsider, narn, club):
    first = narn.revisions.get()
    Revision.objects.create(
        fleet_list=narn, number=2, key="2", document={**first.document, "name": "Second"}
    )
    FleetList.objects.filter(pk=narn.pk).update(head=2)
    files = downloaded(owner)
    binned = queries.binned(owner.viewer).get()
    assert files[f"bin/Old.{binned.pk}.json"]["name"] == "../Old"
    assert files[f"lists/KhaRi.{narn.pk}.json"]["name"] == "Second"
    submitted = files[files["submissions.json"][0]["file"]]
    assert (submitted["name"], submitted["notes"]) == ("Kha'Ri", "list-secret")
    assert counts(outsider.start(submitted)) == [("gquan", 1), ("katoc", 2)]
    assert files["designs.json"] == [{"game": "acta", "name": "Flag", "selection": {"entry": "x"}}]
    assert files["share-links.json"][0]["link"] == Share.objects.get().get_absolute_url()
    assert files["comments.json"][0]["text"] == "More escorts"
    assert files["memberships.json"][0]["shared_lists"] == [narn.pk]


def test_the_download_holds_nothing_of_anyone_else(clubmate, visitor, club):
    members.join(clubmate.user, club)
    files = downloaded(clubmate)
    assert {name for name in files if files[name]} == {"account.json", "memberships.json"}
    assert visitor.get("/account/download/").status_code == 302


def test_deleting_leaves_only_anonymous_submissions(owner, club):
    assert delete(owner).url == "/"
    for model in (User, Design, Share, Comment, Listing):
        assert not model.objects.exists()
    assert str(Player.objects.get()) == "A former player"
    assert Submission.objects.get().revision == Revision.objects.get()
    assert "secret" not in json.dumps(Revision.objects.get().document)
    assert Club.objects.get().invitation == ""
    assert owner.get("/account/").status_code == 302


def test_deleting_needs_the_password(owner):
    assert "not your password" in text_of(delete(owner, "wrong"))
    assert User.objects.count() == 1


def test_a_last_owner_must_hand_over_first(owner, clubmate, club):
    members.create(owner.user, "A club of one")
    heir = members.join(clubmate.user, club)
    assert "Walsall needs an owner" in text_of(delete(owner))
    assert (owner.user.memberships.count(), owner.user.fleetlists.count()) == (2, 2)
    members.set_role(club.memberships.get(user=owner.user), heir, Role.OWNER)
    assert delete(owner).status_code == 302
    assert club.memberships.get() == heir


def test_every_app_that_stores_something_of_a_user_has_registered():
    fields = User._meta.get_fields(include_hidden=True)
    relations = (one for one in fields if one.auto_created and not one.concrete)
    ours = (one.related_model for one in relations if not one.related_model._meta.auto_created)
    labels = {model._meta.app_label for model in ours if model.__module__.startswith("builder.")}
    assert labels == set(registry.registered())
    for model in Owned.__subclasses__():
        assert registry.registered()[model._meta.app_label].hand_over, model


def test_a_submitted_list_that_is_deleted_leaves_nothing_but_its_record(owner, narn, club):
    deletion.destroy(narn)
    left = {
        relation.related_model
        for relation in FleetList._meta.related_objects
        if relation.related_model.objects.filter(fleet_list=narn).exists()
    }
    assert left == {Revision}


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(account_deletion, "AT_ONCE", 1)
    monkeypatch.setattr(account_deletion, "STEP_SECONDS", 0)


def test_a_large_account_closes_at_once_and_is_deleted_behind(owner, visitor, club, large):
    (elsewhere := Person()).force_login(owner.user)
    token, link = tokens.issue(owner.user, "phone"), Share.objects.get().get_absolute_url()
    page = delete(owner).url
    assert FleetList.objects.filter(owner=owner.user).count() == 2
    assert [one.get("/account/").status_code for one in (owner, elsewhere)] == [302, 302]
    assert tokens.authenticate(token) is None
    assert visitor.get(link).status_code == visitor.get(page).status_code == 404
    assert not any(model.objects.exists() for model in (Comment, Listing, Membership))
    assert str(Player.objects.get()) == "A former player"
    namesake = Person("owner").user
    assert "Your account is closed" in owner.read(page)
    work()
    assert "Your account is deleted" in owner.read(page)
    assert User.objects.get() == namesake
    assert Submission.objects.get().revision == Revision.objects.get()


def test_a_long_history_is_deleted_a_batch_at_a_time(owner, narn, club, large, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 2)
    for _ in range(5):
        owner.edit(narn, op="more", id="escort")
    delete(owner)
    left = [Revision.objects.count()]
    while User.objects.exists():
        work(steps=1)
        left.append(Revision.objects.count())
    assert (left[0], left[-1]) == (7, 1)
    assert max(before - after for before, after in pairwise(left)) == 2


def test_a_deletion_that_lost_its_task_in_a_restore_is_taken_up(owner, clubmate, narn, large):
    delete(owner)
    Task.objects.all().delete()
    User.objects.update(is_active=False)
    account_deletion.resume()
    work()
    assert User.objects.get() == clubmate.user
