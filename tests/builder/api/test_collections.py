import pytest

from builder.collection import services, shared

EDIT = "POST collections/acta/edits/"


def test_counts_are_set_and_stepped_and_are_their_owners_alone(api, owner):
    api.owner(EDIT, {"counts": {"narn/katoc": 4, "narn/gquan": 1}})
    after = api.owner(EDIT, {"steps": {"narn/katoc": 2, "narn/gquan": -3}})
    assert after == {"game": "acta", "counts": {"narn/katoc": 6}}
    assert api.owner("GET collections/")["results"] == [after]
    assert services.counts(owner.viewer, "acta") == api.owner("GET collections/acta/")["counts"]
    assert api.clubmate("GET collections/acta/")["counts"] == {}
    api.owner("GET collections/chess/", status=404)


def test_a_count_that_was_not_seen_is_not_overwritten(api):
    api.owner(EDIT, {"counts": {"narn/katoc": 4}})
    stale = {"counts": {"narn/katoc": 2, "narn/gquan": 1}, "seen": {"narn/katoc": 0}}
    [clash] = api.owner(EDIT, stale, 409)["clashes"]
    assert (clash["theirs"], clash["yours"]) == ("4", "2")
    assert api.owner("GET collections/acta/")["counts"] == {"narn/katoc": 4}


def test_a_retry_adds_nothing(api):
    for _ in range(2):
        after = api.owner(EDIT, {"steps": {"narn/katoc": 1}}, **{"Idempotency-Key": "tap"})
    assert after["counts"] == {"narn/katoc": 1}


def test_a_miniature_of_several_fleets_is_counted_once(api):
    entry, miniature = next(pair for pair in shared.keys("acta").items() if pair[0] != pair[1])
    assert api.owner(EDIT, {"steps": {entry: 1, miniature: 1}})["counts"] == {miniature: 2}
    page, owned = "/api/v1/collections/acta/miniatures/?page_size=200", []
    while page:
        found = api.owner.get(page).json()
        page, owned = found["next"], owned + [one for one in found["results"] if one["count"]]
    assert [(one["key"], entry in one["entries"]) for one in owned] == [(miniature, True)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"counts": {"narn/ktoc": 1}}, "no miniature “narn/ktoc”"),
        ({"counts": {"narn/katoc": -1}}, "counts: narn/katoc:"),
        ({"count": {}}, "“count” is unknown"),
    ],
)
def test_a_bad_edit_names_its_fault(api, body, cause):
    assert cause in api.owner(EDIT, body, 400)["error"]
    assert api.owner("GET collections/")["count"] == 0
