import json
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.clubs.services import members
from builder.events.models import Event, Submission
from builder.events.services import events
from builder.events.services.access import event_access
from builder.houserules.services import drafts
from builder.lists.models import FleetList
from tests.support.cast import Person, now, queries, text_of
from tests.support.events import PAST, add_format, new_event, submit, table
from tests.support.lists import army, document, fleet, pdf_text, pick


def test_a_deadline_is_in_its_time_zone(owner, club, event):
    assert event.deadline == datetime(2999, 6, 18, 8, tzinfo=UTC)
    assert "18 Jun 2999, 09:00 (Europe/London)" in owner.read(event.get_absolute_url())
    assert "clocks change" in text_of(new_event(owner, club, deadline="2027-03-28T01:30"))


SHIPS = {"kinds": "ship"}
EIGHT = {**SHIPS, "maximum": 8}
WALSALL = {
    1: ("skirmish", 6, 2248, EIGHT, {**SHIPS, "maximum": 0, "levels": "battle"}),
    2: ("raid", 3, 2248, EIGHT),
    3: (
        "battle",
        3,
        2262,
        EIGHT,
        {**SHIPS, "minimum": 1, "levels": ["battle", "war", "armageddon"]},
    ),
    4: ("battle", 5, "", {**SHIPS, "maximum": 10}),
}


@pytest.mark.parametrize(
    ("number", "document", "errors"),
    [
        (1, fleet("narn", pick("narn/shokos", 4), pick("narn/gorith", 4)), set()),
        (1, fleet("narn", pick("narn/shokos", 4), "narn/katoc"), {"event-count"}),
        (1, fleet("narn", "narn/gquan"), {"event-count"}),
        (2, fleet("ea-third-age", "ea-third-age/tantalus"), set()),
        (2, fleet("centauri", "centauri/amar"), {"event-date"}),
        (2, fleet("narn", pick("narn/gquan", 2), points=50, level="war"), {"over-budget"}),
        (3, fleet("ea-third-age", "ea-third-age/omega"), set()),
        (3, fleet("ea-third-age", "ea-third-age/nova"), {"event-count"}),
        (4, fleet("narn", pick("narn/katoc", 10)), set()),
        (4, fleet("narn", pick("narn/katoc", 11)), {"event-count"}),
        (4, fleet("vorlon", "vorlon/destroyer"), {"event-ban"}),
    ],
)
def test_the_walsall_formats_are_set_in_forms(owner, clubmate, event, number, document, errors):
    level, points, year, *quotas = WALSALL[number]
    bans = {"banned_factions": ["ancients", "shadows", "vorlon"], "entered_service_by": year}
    one = add_format(owner, event, *quotas, value_level=level, value_points=points, **bans)
    url = f"/events/{event.pk}/formats/{one.pk}/"
    verdict = clubmate.get(url + "submit/", {"list": clubmate.start(document).pk}).context[
        "verdict"
    ]
    assert {problem.code for problem in verdict.errors} == errors
    assert "No Ancients, Shadows or Vorlon Empire" in clubmate.read(event.get_absolute_url())
    assert owner.get(url).status_code == 200


def test_a_player_cannot_set_their_own_verdict(owner, clubmate, event, raid):
    clubmate.post(f"/events/{event.pk}/formats/{raid.pk}/build/")
    built = FleetList.objects.get(owner=clubmate.user)
    assert built.get_absolute_url() in clubmate.read(event.get_absolute_url())
    clubmate.edit(built, op="settings", value_fleet="narn")
    for locked in ({"value_points": "99"}, {"value_trade_down": "true"}):
        assert "an event locks it" in text_of(clubmate.edit(built, op="settings", **locked))
    assert queries(lambda: clubmate.edit(built, op="add", entry="narn/bintak")) <= 9
    assert (now(built).verdict.total, now(built).verdict.terms) == (
        "4 of 3 raid points",
        ("Event format: Round",),
    )
    clubmate.edit(built, op="release")
    clubmate.edit(built, op="settings", value_points="99")
    assert now(built).verdict.legal
    submit(clubmate, raid, built)
    assert table(owner, event)[0]["Legal"] == "no"


def test_changing_a_format_updates_lists_and_reopens_accepted_ones(
    owner, clubmate, event, raid, entry
):
    clubmate.post(f"/events/{event.pk}/formats/{raid.pk}/build/", {"list": entry.pk})
    Submission.objects.update(status="accepted")
    form = {"name": "Round", "value.points": 9, "form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0}
    owner.post(f"/events/{event.pk}/formats/{raid.pk}/", form)
    assert FleetList.objects.get(name__startswith="Summer").total == "1 of 9 raid points"
    assert Submission.objects.get().status == "submitted"


def test_a_submission_is_frozen_and_outlives_its_list(owner, clubmate, event, entry):
    clubmate.edit(entry, op="more", id="x")
    clubmate.post(f"/lists/{entry.pk}/delete/")
    clubmate.post(f"/lists/{entry.pk}/destroy/")
    page = owner.read(Submission.objects.get().get_absolute_url())
    assert "1 of 3 raid points" in page
    assert "plan" not in page
    assert clubmate.get(entry.get_absolute_url()).status_code == 404
    assert "are a record" in text_of(owner.post(f"/events/{event.pk}/delete/", follow=True))


def test_lists_are_hidden_from_other_players_until_the_reveal(owner, outsider, club, event, entry):
    owner.post(f"/events/{event.pk}/players/", {"name": "outsider", "account": ""})
    url = Submission.objects.get().get_absolute_url()
    assert outsider.get(url).status_code == outsider.get(club.get_absolute_url()).status_code == 404
    assert "Saucers" not in outsider.read(event.get_absolute_url())
    owner.post(f"/events/{event.pk}/reveal/")
    assert "Xill" in outsider.read(url)


def test_an_organiser_who_plays_can_see_verdicts_only(owner, clubmate, event, raid):
    submit(clubmate, raid, clubmate.start(fleet("vree", "narn/gquan", name="Saucers")))
    owner.post(f"/events/{event.pk}/verdicts-only/", {"verdicts_only": "true"})
    seen = owner.read(event.get_absolute_url()) + str(table(owner, event))
    assert "A fleet buys from its own list" in seen
    assert not any(secret in seen for secret in ("Saucers", "Quan", "Vree"))
    assert owner.get(Submission.objects.get().get_absolute_url()).status_code == 404
    assert owner.get(f"/events/{event.pk}/pack.pdf").status_code == 403


def test_submitting_a_shared_list_warns(clubmate, raid, entry):
    clubmate.post(f"/lists/{entry.pk}/share/")
    assert "has a share link" in submit(clubmate, raid, entry)


@pytest.mark.parametrize("leave", ["late", "returned"])
def test_after_the_deadline_a_resubmission_needs_leave(owner, clubmate, event, raid, entry, leave):
    Event.objects.update(deadline=PAST)
    clubmate.edit(entry, op="more", id="x")
    assert "The deadline has passed" in submit(clubmate, raid, entry)
    first = Submission.objects.get()
    if leave == "late":
        owner.post(f"/events/{event.pk}/players/{first.player_id}/", {"late": "true"})
    else:
        owner.post(
            first.get_absolute_url() + "review/", {"status": "returned", "note": "Add a ship"}
        )
        assert "Add a ship" in clubmate.read(event.get_absolute_url())
    submit(clubmate, raid, entry)
    assert [s.status for s in Submission.objects.all()] == ["replaced", "submitted"]


def test_the_pack_and_the_csv_show_player_priced_points_and_who_is_missing(owner, club):
    new_event(owner, club, "tomorrows-war")
    event = Event.objects.get()
    one = add_format(owner, event, value_points=500)
    owner.post(f"/events/{event.pk}/players/", {"name": "=1+1"})
    owner.post(f"/events/{event.pk}/players/", {"name": "clubmate", "account": ""})
    force = army(pick("leader", 1, pick("extra", name="Rifle", cost=7)), "infantry", grid=True)
    upload = SimpleUploadedFile("army.json", json.dumps(force).encode())
    owner.post(
        f"/events/{event.pk}/players/{event.players.first().pk}/list/",
        {"format": one.pk, "file": upload},
    )
    rows = [
        (r["Player"], r["Status"], r["Spent"], r["Player-priced points"])
        for r in table(owner, event)
    ]
    assert rows == [("'=1+1", "submitted", "147", "7"), ("clubmate", "missing", "", "")]
    text = pdf_text(owner.get(f"/events/{event.pk}/pack.pdf").content)
    assert all(part in text for part in ("=1+1", "Legal: 147 of 500", "Player-priced: 7 points"))


def test_event_pages_keep_their_query_count_as_they_grow(owner, club, event, raid, entry):
    pages = [event.get_absolute_url(), f"/events/{event.pk}/lists.csv", f"/clubs/{club.pk}/events/"]
    few = [queries(lambda page=page: owner.get(page)) for page in pages]
    for number in range(6):
        player = Person(f"player{number}")
        player.post(f"/join/{club.invitation}/")
        submit(player, add_format(owner, event), player.start(fleet("narn")))
        new_event(owner, club)
    assert [queries(lambda page=page: owner.get(page)) for page in pages] == few


def test_moving_to_other_rules_says_that_the_format_is_dropped(owner, club, event, raid):
    member = club.memberships.get(user=owner.user)
    draft = drafts.copy(member, event.ruleset, "Ours")
    house = drafts.publish(member, draft, draft.digest)
    editor = owner.post(f"/events/{event.pk}/formats/{raid.pk}/build/").url
    page = owner.get(editor + "rules/", {"to": f"{house.key}.{house.version}"})
    assert page.context["changes"][0] == ("Event format", "Round", "None")


def test_a_guest_who_joins_the_club_and_is_removed_loses_the_event(owner, outsider, club, event):
    owner.post(f"/events/{event.pk}/players/", {"account": "", "name": "outsider"})
    assert outsider.get(event.get_absolute_url()).status_code == 200
    member = members.join(outsider.user, club)
    owner.post(f"/clubs/{club.pk}/members/{member.pk}/remove/")
    assert outsider.get(event.get_absolute_url()).status_code == 404


def test_changing_an_event_keeps_a_reveal_made_meanwhile(owner, event):
    earlier = event_access(owner.user, event.pk)
    owner.post(f"/events/{event.pk}/reveal/")
    events.update(earlier, name="Winter Open", deadline=event.deadline, time_zone="UTC")
    event.refresh_from_db()
    assert (event.name, event.closed) == ("Winter Open", True)


def test_an_organiser_is_told_of_missing_prices(owner, clubmate, club):
    new_event(owner, club, "gothic")
    event = Event.objects.get()
    submit(clubmate, add_format(owner, event), clubmate.start(document("gothic", "ship")))
    assert "Prices missing" in owner.read(event.get_absolute_url())
    assert "Prices are missing." in table(owner, event)[0].values()
