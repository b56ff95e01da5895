from importlib import import_module

import pytest
from django.apps import apps

from builder.events import registry
from builder.events.models import Event, Submission
from builder.events.pasted_names import read_names
from builder.lists.models import FleetList
from rules.engine.limits import Refused, TooLarge
from tests.support.cast import now
from tests.support.events import PAST, change, post, states, submit, table
from tests.support.interleaving import before_the_write
from tests.support.lists import fleet, pdf_text


def act(owner, event, name, **form):
    player = next(one for one in event.players.all() if str(one) == name)
    return post(owner, event, f"players/{player.pk}/", **form)


def test_pasted_names_are_read_as_people_write_them():
    text = (
        "\ufeffName\tClub\r\n1. Ann Lee, Walsall\r\n\r\n- Bo\r\nLee, Cy\tLeeds\tpaid\r\n3\tDi\tYork"
    )
    found = [line[1:] for line in read_names(text)]
    assert found == [("Ann Lee", "Walsall"), ("Bo", ""), ("Lee, Cy", "Leeds"), ("Di", "York")]
    with pytest.raises(TooLarge, match="500 names"):
        read_names("a\n" * 501)


def test_an_event_without_lists_takes_pasted_players_once_and_checks_them_in(owner, event):
    change(owner, event, cap=2)
    assert "1 player must wait" in post(owner, event, "players/", name="Ann, Walsall\nBo\nCy")
    assert "not added twice: Bo" in post(owner, event, "players/", name="Bo")
    page = post(owner, event, "players/", name="Di\n" + "x" * 300)
    assert ("Line 2: " in page, "Di\n" in page) == (True, True)
    assert states(event) == {"Ann": "entered", "Bo": "entered", "Cy": "waiting"}
    assert "1 of 2 checked in" in act(owner, event, "Ann", present="true")
    assert "has no place" in act(owner, event, "Cy", present="true")
    rows = [(row["Player"], row["Club or team"], row["Checked in"]) for row in table(owner, event)]
    assert rows == [("Ann", "Walsall", "yes"), ("Bo", "", "no")]
    page = owner.read(event.get_absolute_url())
    assert ("Ann" in page, "Lists are due" in page) == (True, False)


def test_a_free_place_goes_to_the_first_in_line_until_the_start(owner, clubmate, event):
    change(owner, event, cap=1)
    post(clubmate, event, "enter/")
    post(owner, event, "players/", name="Ann\nBo\nCy")
    post(clubmate, event, "withdraw/")
    assert event.players.taking_part().get(name="Ann").promoted_at
    assert "number 3 on the waiting list" in post(clubmate, event, "enter/")
    change(owner, event, cap=2)
    assert [str(one) for one in event.players.waiting()] == ["Cy", "clubmate"]
    Event.objects.update(starts_at=PAST)
    act(owner, event, "Ann", dismiss="")
    act(owner, event, "clubmate", place="")
    assert states(event) == {"clubmate": "entered", "Bo": "entered", "Cy": "waiting"}


def test_the_last_place_that_is_taken_meanwhile_is_not_given_twice(owner, clubmate, event):
    change(owner, event, cap=1)
    with before_the_write("events_event", lambda: event.players.create(name="Quicker")):
        clubmate.post(f"/events/{event.pk}/enter/")
    assert states(event) == {"Quicker": "entered", "clubmate": "waiting"}


@pytest.mark.parametrize("how", ["withdraws", "is removed"])
def test_a_guest_who_leaves_is_out_of_the_reveal_the_pack_and_the_csv(
    owner, clubmate, outsider, event, raid, entry, how
):
    post(owner, event, "players/", name="outsider", account="on")
    submit(outsider, raid, outsider.start(fleet("narn", "narn/gquan", name="Leaver")))
    post(owner, event, "reveal/")
    if how == "withdraws":
        post(outsider, event, "withdraw/")
    else:
        act(owner, event, "outsider", dismiss="")
    assert "Leaver" not in clubmate.read(event.get_absolute_url())
    assert clubmate.get(Submission.objects.last().get_absolute_url()).status_code == 404
    assert outsider.get(Submission.objects.first().get_absolute_url()).status_code == 404
    assert [row["Player"] for row in table(owner, event)] == ["clubmate"]
    assert "OUTSIDER" not in pdf_text(owner.get(f"/events/{event.pk}/pack.pdf").content).upper()
    act(owner, event, "outsider", place="")
    assert "Leaver" in outsider.read(event.get_absolute_url())


@pytest.mark.parametrize("who", ["member", "guest", "member, before the upgrade"])
def test_someone_who_is_removed_sees_no_later_change_to_the_format(
    owner, clubmate, club, event, raid, who
):
    member = club.memberships.get(user=clubmate.user)
    if who == "guest":
        member.delete()
        post(owner, event, "players/", name="clubmate", account="on")
    clubmate.post(f"/events/{event.pk}/formats/{raid.pk}/build/")
    built = FleetList.objects.get()
    clubmate.edit(built, op="settings", value_fleet="narn")
    if who == "guest":
        act(owner, event, "clubmate", dismiss="")
    elif who == "member":
        owner.post(f"/clubs/{club.pk}/members/{member.pk}/remove/")
    else:
        migration = import_module("builder.events.migrations.0004_former_members")
        migration.release_former_members(apps, None)
        assert now(built).format == raid
        member.delete()
        migration.release_former_members(apps, None)
    event.formats.update(settings={"points": 9})
    assert now(built).verdict.limit == 3
    assert not built.revisions.exclude(format=None)
    assert not event.players.taking_part()


def test_a_deleted_account_frees_its_place(owner, clubmate, event, entry):
    change(owner, event, cap=1)
    post(owner, event, "players/", name="Ann")
    clubmate.post("/account/delete/", {"password": "a long password"})
    assert states(event) == {"A former player": "withdrawn", "Ann": "entered"}


def test_another_app_can_refuse_a_withdrawal_but_not_leaving_the_club(
    clubmate, club, event, monkeypatch
):
    def refuse(player):
        raise Refused("Finish your game first.")

    monkeypatch.setattr(registry, "on_withdrawal", [refuse])
    post(clubmate, event, "enter/")
    assert "Finish your game first." in post(clubmate, event, "withdraw/")
    assert states(event) == {"clubmate": "entered"}
    member = club.memberships.get(user=clubmate.user)
    clubmate.post(f"/clubs/{club.pk}/members/{member.pk}/remove/")
    assert states(event) == {"clubmate": "withdrawn"}


def test_the_players_of_an_event_that_has_ended_stay_as_they_were(owner, clubmate, club, event):
    post(clubmate, event, "enter/")
    Event.objects.update(starts_at=PAST)
    assert "The event is over" in post(clubmate, event, "withdraw/")
    member = club.memberships.get(user=clubmate.user)
    owner.post(f"/clubs/{club.pk}/members/{member.pk}/remove/")
    assert states(event) == {"clubmate": "entered"}
