import pytest

from builder.events.models import Event
from builder.events.services.access import event_access
from tests.support.tournaments import new_event, next_round


@pytest.fixture
def url(owner, clubmate, club):
    return f"events/{new_event(club, owner.user, [clubmate.user], 1).event.pk}/"


def test_a_guest_on_the_waiting_list_sees_no_pairings(api, owner, outsider, url):
    event = Event.objects.get()
    event.players.create(user=outsider.user, guest=True, state="waiting")
    next_round(event_access(owner.user, event.pk))
    for path in ("rounds", "results", "standings"):
        api.outsider(f"GET {url}{path}/", status=404)
    assert outsider.get(f"/{url}standings/").status_code == 404
    assert "Round 1" not in outsider.read(f"/{url}")


def test_a_round_is_paired_published_reported_and_corrected(api, url):
    made = api.owner(f"POST {url}rounds/", {"number": 1}, 201)
    assert api.owner(f"POST {url}rounds/", {"number": 1}, 201) == made
    api.clubmate(f"GET {url}rounds/1/", status=404)
    for path in ("rounds", "results", "standings"):
        assert api.clubmate(f"GET {url}{path}/")["results"] == []
    api.owner(f"POST {url}rounds/1/publish/", {"seen": "old"}, 409)
    api.owner(f"POST {url}rounds/1/publish/", {"seen": made["round"]["version"]})
    assert "clubmate v Walk-in 1" in api.owner(f"POST {url}rounds/", {"number": 2}, 409)["error"]

    (game,) = api.clubmate(f"GET {url}results/?round=1")["results"]
    report = f"POST {url}results/{game['id']}/report/"
    sent = api.clubmate(report, {"seen": 0, "first": 12.5, "second": 7})
    assert sent["result"] == {"outcome": "first", "victory_points": [12.5, 7]}
    api.clubmate(report, {"seen": sent["last_report"], "clear": True}, 403)
    api.owner(report, {"seen": 0, "outcome": "first-forfeits"}, 409)
    fixed = api.owner(report, {"seen": sent["last_report"], "outcome": "first-forfeits"})
    assert [one["side"] for one in fixed["reports"]] == [0, None]

    api.owner(f"POST {url}tournament/", {"seen": 0, "win": 2.5})
    rows = api.clubmate(f"GET {url}standings/")["results"]
    assert [(row["player"]["name"], row["points"], row["tally"]) for row in rows] == [
        ("Walk-in 1", 2.5, [1, 0, 0]),
        ("clubmate", 0, [0, 0, 1]),
    ]
