import pytest

from tests.support.campaigns import CENTAURI, NARN


@pytest.fixture
def war(api, club):
    """Its address, and the two rosters."""
    body = {"club": club.pk, "name": "Border War", "ruleset": "acta"}
    url = f"campaigns/{api.owner('POST campaigns/', body, 201)['id']}/"
    rosters = [
        caller(f"POST {url}rosters/", {"list": caller("POST lists/", one, 201)["id"]}, 201)
        for caller, one in ((api.owner, NARN), (api.clubmate, CENTAURI))
    ]
    return url, *rosters


def test_a_turn_is_played_and_its_ledger_adds_up(api, war):
    url, narn, centauri = war
    ours, theirs = (one["standing"]["id"] for one in (narn, centauri))
    made = api.clubmate(f"POST {url}battles/", {"attacker": theirs, "defender": ours}, 201)
    battle, talon = f"{url}battles/{made['id']}/", centauri["ships"][1]["id"]
    for caller, roster in ((api.owner, narn), (api.clubmate, centauri)):
        assert not any(one["ships"] for one in api.clubmate(f"GET {battle}")["forces"])
        caller(f"PUT {battle}force/", {"purchases": [one["purchase"] for one in roster["ships"]]})
    report = api.clubmate(f"GET {battle}report/") | {"winner": 0}
    report["ships"][talon]["marks"]["damage"] = 11
    assert api.clubmate(f"PUT {battle}report/", report)["state"] == "open"
    assert api.owner(f"PUT {battle}confirmation/", {"seen": 1})["state"] == "applied"
    api.clubmate(f"PUT {url}step/", {"turn": 1, "step": "repairs"}, 403)
    api.owner(f"PUT {url}step/", {"turn": 1, "step": "repairs"})

    roster, repair = f"{url}rosters/{theirs}/", {"order": "repair", "ship": talon}
    assert api.clubmate(f"POST {roster}quote/", repair) == {"price": 3, "obstacle": ""}
    retry = {"Idempotency-Key": "one"}
    first, again = (api.clubmate(f"POST {roster}orders/", repair, 201, **retry) for _ in "ab")
    assert first == again
    amounts = [
        one for entry in api.owner(f"GET {url}ledger/")["results"] for one in entry["amounts"]
    ]
    assert [one["amount"] for one in amounts if one["roster"] == theirs] == [5, 10, -3]
    assert api.owner(f"GET {roster}")["standing"]["balances"] == {"rr": 12}


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"order": "reinforce", "inputs": {"entry": "narn/gquan"}}, "20 short"),
        ({"order": "reinforce", "inputs": {"entry": ["narn/gquan"]}}, "on offer"),
        ({"order": "spend", "inputs": {"reason": "A gift", "cost": -5}}, "from 1 to"),
        ({"order": "spend", "inputs": {"reason": 7}}, "must be text"),
        ({"order": "spend", "inputs": {"resaon": "Typo"}}, "resaon"),
        ({"order": "repair", "ship": "nobody"}, "not on this roster"),
    ],
)
def test_a_bad_order_names_its_cause(api, war, order, cause):
    url, narn, _ = war
    assert (
        cause
        in api.owner(f"POST {url}rosters/{narn['standing']['id']}/orders/", order, 400)["error"]
    )


def test_a_player_awards_nothing_and_orders_no_other_fleet(api, war):
    url, narn, centauri = war
    award = {"order": "award", "inputs": {"amount": 99, "reason": "Mine"}}
    for roster, status in ((centauri, 400), (narn, 403)):
        api.clubmate(f"POST {url}rosters/{roster['standing']['id']}/orders/", award, status)
