import json

import pytest

from tests.support.lists import fleet, pick

URL = "/api/v1/check/"


def test_a_visitor_gets_a_verdict_with_the_packing(visitor):
    body = json.dumps(fleet("narn", "narn/katoc", pick("narn/frazi", 2), points=2))
    verdict = visitor.post(URL, body.encode("utf-16"), "application/octet-stream").json()
    assert (verdict["legal"], verdict["spent"], verdict["limit"]) == (True, 1, 2)
    assert [piece["level"] for piece in verdict["packing"][0]["bought"]] == [
        "skirmish",
        "patrol",
        "patrol",
    ]
    assert (verdict["fits"]["raid"], verdict["fits"]["battle"]) == (1, 0)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [("", 400, "empty"), ("[1]", 400, "must be an object"), (" " * 2**21, 413, "at most 1 MB")],
    ids=["empty", "array", "large"],
)
def test_a_bad_body_names_its_cause(visitor, body, status, cause):
    response = visitor.post(URL, body, "application/json")
    assert response.status_code == status
    assert cause in response.json()["error"]
