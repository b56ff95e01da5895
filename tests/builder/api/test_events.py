import pytest

from builder.events.services import sign_up
from builder.events.services.access import event_access
from tests.support.lists import fleet, pick


@pytest.fixture
def handed_in(api, event):
    """The address of the clubmate's submission, which holds a banned ship."""
    file = fleet("narn", pick("narn/gquan", name="Surprise"), notes="list-secret")
    body = {"format": event.format, "list": api.clubmate("POST lists/", file, 201)["id"]}
    made = api.clubmate(f"POST {event.url}submissions/", body, 201)
    assert (made["warnings"], made["submission"]["legal"]) == ([], False)
    return f"{event.url}submissions/{made['submission']['id']}/"


def test_only_organisers_run_an_event(api, event, new_event, handed_in):
    for caller, status in ((api.clubmate, 403), (api.outsider, 404), (api.visitor, 401)):
        caller("POST events/", new_event, status)
        caller(f"POST {event.url}formats/", {"name": "Mine"}, status)
        caller(f"PUT {event.url}formats/{event.format}/", {"name": "Mine"}, status)
        caller(f"POST {event.url}reveal/", status=status)
        caller(f"POST {handed_in}review/", {"status": "accepted"}, status)
    api.owner(f"POST {handed_in}review/", {"status": "returned"}, 400)
    api.owner(f"POST {handed_in}review/", {"status": "returned", "note": "Banned"})
    seen = api.clubmate(f"GET {handed_in}")
    assert (seen["status"], seen["note"]) == ("returned", "Banned")


def test_a_deadline_needs_an_offset(api, new_event):
    assert api.owner("POST events/", new_event, 201)["deadline"].endswith("T17:00:00Z")
    naive = {**new_event, "deadline": "2100-06-01T18:00"}
    assert "offset" in api.owner("POST events/", naive, 400)["error"]


def test_a_submission_is_hidden_until_the_reveal(api, club, event, handed_in, owner, outsider):
    club.memberships.create(user=outsider.user)
    assert api.outsider(f"GET {event.url}submissions/")["count"] == 0
    for end in ("", "export/"):
        api.outsider(f"GET {handed_in}{end}", status=404)
    sign_up.set_verdicts_only(event_access(owner.user, event.id), verdicts_only=True)
    blind = api.owner(f"GET {handed_in}")
    assert (blind["content"], blind["reasons"]) == (None, ["Banned at this event"])
    api.owner(f"GET {handed_in}export/", status=404)
    api.owner(f"POST {event.url}reveal/")
    for end in ("", "export/"):
        seen = str(api.outsider(f"GET {handed_in}{end}"))
        assert ("Surprise" in seen, "secret" in seen) == (True, False)


def test_submitting_takes_only_ones_own_list_and_warns_if_it_is_shared(api, club, event, narn):
    api.owner(f"PUT clubs/{club.pk}/library/{narn.pk}/")
    request, body = f"POST {event.url}submissions/", {"format": event.format, "list": narn.pk}
    api.clubmate(request, body, 404)
    assert "library" in api.owner(request, body, 201)["warnings"][0]


def test_a_list_built_for_a_format_cannot_set_its_own_verdict(api, event):
    key = api.clubmate(f"POST {event.url}formats/{event.format}/lists/", status=201)["id"]
    tag, file = api.clubmate.last["ETag"], fleet("narn", "narn/gquan", points=50)
    put = api.clubmate(f"PUT lists/{key}/", file, if_match=tag)
    assert (put["format"], put["verdict"]["limit"]) == (event.format, 3)
    assert "event-ban" in [problem["code"] for problem in put["verdict"]["problems"]]
    tag = api.clubmate.last["ETag"]
    api.clubmate(f"POST lists/{key}/edits/", {"op": "settings", "values": {"points": 50}}, 400)
    api.owner(f"PUT {event.url}formats/{event.format}/", {"name": "Big", "settings": {"points": 8}})
    assert api.clubmate(f"GET lists/{key}/", if_none_match=tag)["verdict"]["limit"] == 8


def test_sign_up_the_waiting_list_and_check_in(api, event):
    api.outsider(f"POST {event.url}sign-up/", {}, 404)
    api.clubmate(f"PATCH {event.url}", {"cap": 1}, 403)
    assert api.owner(f"PATCH {event.url}", {"cap": 1, "public_page": "event"})["cap"] == 1
    assert api.clubmate(f"POST {event.url}sign-up/", {})["state"] == "entered"
    guest = api.outsider(f"POST {event.url}sign-up/", {"team": "Leeds"})
    assert (guest["state"], guest["guest"]) == ("waiting", True)
    assert api.outsider(f"GET {event.url}players/")["results"] == [guest]
    address = f"{event.url}players/{guest['id']}/"
    api.owner(f"PATCH {address}", {"team": "York", "checked_in": True}, 400)
    api.clubmate(f"POST {event.url}withdraw/", status=204)
    api.outsider(f"PATCH {address}", {"checked_in": True}, 403)
    seen = api.owner(f"PATCH {address}", {"checked_in": True})
    assert (seen["state"], seen["team"], bool(seen["checked_in_at"])) == ("entered", "Leeds", True)
    api.owner(f"DELETE {address}", status=204)
    api.outsider(f"GET {event.url}", status=404)


def test_a_change_after_the_reveal_needs_leave_and_is_marked(api, event, handed_in):
    first = api.owner(f"POST {handed_in}review/", {"status": "returned", "note": "Banned"})
    api.owner(f"POST {event.url}reveal/")
    key = api.clubmate("POST lists/", fleet("narn"), 201)["id"]
    request, body = f"POST {event.url}submissions/", {"format": event.format, "list": key}
    api.clubmate(request, body, 400)
    api.owner(f"PATCH {event.url}players/{first['player_id']}/", {"may_be_late": True})
    made = api.clubmate(request, body, 201)["submission"]
    assert (made["changed_after_reveal"], made["late"], made["list_differs"]) == (
        True,
        False,
        False,
    )
    api.clubmate(f"POST lists/{key}/edits/", {"op": "add", "entry": "narn/katoc"})
    address = f"GET {event.url}submissions/{made['id']}/"
    assert [who(address)["list_differs"] for who in (api.clubmate, api.owner)] == [True, False]
    stale = api.owner(f"POST {handed_in}review/", {"status": "accepted"}, 400)
    assert "has replaced that list" in stale["error"]
