from datetime import UTC, datetime

import icalendar
import pytest

from builder.events.models import Submission
from tests.support.cast import queries
from tests.support.events import change, post, states


@pytest.mark.parametrize(
    "path",
    ["clubs/{}/", "clubs/{}/rules/", "events/{}/", "events/{}/public/", "events/{}/calendar.ics"],
)
def test_a_signed_out_person_is_sent_to_sign_in_whether_or_not_it_exists(
    visitor, club, event, path
):
    for key in (club.pk if "clubs" in path else event.pk, "nothing"):
        address = "/" + path.format(key)
        assert visitor.get(address).url == f"/account/sign-in/?next={address}"


def test_a_form_sent_while_signed_out_leads_back_to_its_page(visitor, event):
    page, form = f"/events/{event.pk}/players/", f"/events/{event.pk}/players/1/"
    sent = visitor.post(form, headers={"Referer": f"http://testserver{page}"})
    assert sent.url == f"/account/sign-in/?next={page}"
    assert visitor.post(form).url == f"/account/sign-in/?next={event.get_absolute_url()}"
    in_place = visitor.post(form, headers={"HX-Request": "true"})
    assert (in_place.status_code, b"You are not signed in." in in_place.content) == (403, True)


def test_the_public_page_shows_only_what_the_organiser_chose(owner, visitor, event, entry):
    page, listed = f"/events/{event.pk}/public/", Submission.objects.get().get_absolute_url()
    Submission.objects.update(note="Private word", status="returned")

    def seen(choice):
        change(owner, event, public_page=choice, place="Town Hall", cap=1)
        text = visitor.read(page) + visitor.read(listed)
        words = "Town Hall", "clubmate", "Saucers", "Private word", ">plan<", "Waiter"
        return [word for word in words if word in text]

    assert seen("none") == []
    post(owner, event, "players/", name="Waiter")
    assert seen("lists") == ["Town Hall", "clubmate"]
    post(owner, event, "reveal/")
    assert seen("event") == ["Town Hall"]
    assert seen("players") == ["Town Hall", "clubmate"]
    assert seen("lists") == ["Town Hall", "clubmate", "Saucers"]
    few = queries(lambda: visitor.get(page))
    for number in range(5):
        player = event.players.create(name=f"Player {number}")
        first = Submission.objects.first()
        player.submissions.create(format=first.format, revision=first.revision)
    assert queries(lambda: visitor.get(page)) == few


def test_a_stranger_makes_an_account_comes_back_and_joins_as_a_guest(owner, visitor, club, event):
    change(owner, event, public_page="event")
    page = f"/events/{event.pk}/public/"
    assert f"/account/sign-up/?next={page}" in visitor.read(page)
    form = {"username": "ann", "password1": "a long password", "password2": "a long password"}
    assert visitor.post("/account/sign-up/", {**form, "next": page}).url == page
    assert visitor.get(event.get_absolute_url()).url == page
    for _ in range(2):
        assert "You are a guest" in post(visitor, event, "enter/", team="Leeds")
    assert event.players.get().team == "Leeds"
    assert visitor.get(club.get_absolute_url()).status_code == 404
    post(owner, event, f"players/{event.players.get().pk}/", dismiss="")
    assert "Only they can enter you again" in post(visitor, event, "enter/")


def test_sign_up_is_no_way_into_a_private_closed_or_revealed_event(
    owner, outsider, clubmate, event
):
    assert outsider.post(f"/events/{event.pk}/enter/").status_code == 404
    change(owner, event, public_page="event", sign_up_closed="on")
    for person in (outsider, clubmate):
        assert "Sign-up is closed" in post(person, event, "enter/")
    change(owner, event, public_page="event")
    post(owner, event, "reveal/")
    assert "Sign-up is closed" in post(outsider, event, "enter/")
    assert states(event) == {}


def test_the_calendar_file_has_the_event_and_its_deadline(owner, visitor, event, raid):
    place = "Hall; upstairs, Łódź"
    times = {"ends_at": "2999-06-19T18:00", "deadline": "2999-06-12T09:00"}
    page = change(owner, event, public_page="event", place=place, details="A\nEND:VEVENT", **times)
    assert "19 Jun 2999, 10:00 to 18:00 (Europe/London)" in page
    file = visitor.get(f"/events/{event.pk}/calendar.ics").content
    day, due = icalendar.Calendar.from_ical(file).events
    assert (day.start, day.end.hour) == (datetime(2999, 6, 19, 9, tzinfo=UTC), 17)
    assert (day["location"], due.start.day) == (place, 12)


def test_an_event_needs_a_time_and_ends_after_it_starts(owner, event):
    assert "Say when" in change(owner, event, starts_at="")
    assert "start before it ends" in change(owner, event, ends_at="2999-06-19T09:00")
    change(owner, event)
    assert event.deadline == event.starts_at
