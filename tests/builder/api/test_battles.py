import pytest

from tests.support.battles import hit
from tests.support.lists import fleet


@pytest.fixture
def battle(api, narn):
    return f"battles/{api.owner('POST battles/', {'list': narn.pk}, 201)['id']}/"


def test_two_players_play_a_battle_to_its_result(api, clubmate, battle):
    token = api.owner(f"GET {battle}")["sides"][1]["token"]
    theirs = clubmate.start(fleet("vree", "vree/xill"))
    assert api.clubmate("POST battles/join/", {"token": token, "list": theirs.pk})["your_side"] == 1
    for move in (hit(60, id="a"), hit(60, id="a"), hit(9, id="b"), {"id": "c", "undoes": "b"}):
        api.owner(f"POST {battle}moves/", move, 201)
    api.clubmate(f"POST {battle}moves/", {"id": "d", "stage": 1}, 201)
    assert "Only owner" in api.clubmate(f"POST {battle}moves/", hit(id="e", side=0), 400)["error"]

    board = api.clubmate(f"GET {battle}board/")
    flag = board["sides"][0]["units"][0]
    assert (board["turn"], [side["score"] for side in board["sides"]]) == (2, [0, 5])
    assert (flag["counters"]["damage"], flag["states"]) == (60, ["Crippled"])
    log = api.owner(f"GET {battle}moves/")["results"]
    assert [move["id"] for move in log] == list("abcd")
    assert api.owner(f"GET {battle}moves/?after={log[2]['version']}")["results"] == log[3:]

    result = {"scores": [0, 5], "winner": 1}
    assert api.owner(f"PUT {battle}result/", result)["finished_at"] is None
    assert api.clubmate(f"PUT {battle}result/", result)["finished_at"]
    assert api.owner("GET battles/")["results"][0]["result"] == result
    assert "has ended" in api.owner(f"POST {battle}moves/", hit(id="f"), 400)["error"]
    api.owner(f"DELETE {battle}result/", status=204)
    api.owner(f"POST {battle}moves/", hit(id="f"), 201)


def test_an_action_from_the_layout_is_worked_out_by_the_server(api, battle):
    flag = api.owner(f"GET {battle}layout/")["sides"][0]["units"][0]
    assert "hit" in [action["key"] for action in flag["actions"]]
    move = {"id": "a", "unit": flag["key"], "action": "hit", "inputs": {"damage": 7, "crew": 4}}
    changes = api.owner(f"POST {battle}moves/", move, 201)["changes"]
    assert {("damage", 7), ("crew", 4)} <= {(one["counter"], one["value"]) for one in changes}
    wrong = {**move, "id": "b", "inputs": {"damgae": 1}}
    assert "damgae" in api.owner(f"POST {battle}moves/", wrong, 400)["error"]
