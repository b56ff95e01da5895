import json
from functools import partial

import pytest

from tests.support.cast import counts, now
from tests.support.lists import fleet, pdf_text


def test_a_list_file_becomes_a_list_with_its_verdict(api):
    made = api.owner("POST lists/", fleet("narn", "narn/katoc", points=2), 201)
    assert api.owner.last["Location"] == f"/api/v1/lists/{made['id']}/"
    assert (made["revision"], made["verdict"]["legal"], made["verdict"]["limit"]) == (1, True, 2)
    assert api.owner(f"GET lists/{made['id']}/") == made
    assert api.owner(f"GET lists/{made['id']}/verdict/") == made["verdict"]


def test_a_whole_list_write_needs_the_current_etag(api, narn):
    url, new = f"lists/{narn.pk}/", fleet("narn", "narn/katoc")
    api.owner(f"GET {url}", accept_encoding="gzip", if_none_match="*", status=304)
    tag = api.owner.last["ETag"]
    api.owner(f"PUT {url}", new, 428)
    assert api.owner(f"PUT {url}", new, if_match=f"W/{tag}")["revision"] == 2
    fresh = api.owner.last["ETag"]
    api.owner(f"PUT {url}", fleet("narn"), 412, if_match=tag)
    api.owner(f"DELETE {url}", status=412, if_match=tag)
    assert counts(narn) == [("katoc", 1)]
    api.owner(f"GET {url}", if_none_match=tag)
    api.owner(f"GET {url}", status=304, if_none_match=f"W/{fresh}")


def test_a_failed_precondition_comes_before_a_bad_file(api, narn):
    url = f"PUT lists/{narn.pk}/"
    api.owner(url, [], 428)
    for etag in ('"old"', "not an ETag", ""):
        api.owner(url, [], 412, if_match=etag)
    api.owner(url, [], 400, if_match="*")


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize("end", ["", "verdict/", "export/?type=txt"])
def test_a_read_heeds_if_none_match_and_ignores_if_match(api, narn, method, end):
    send = partial(api.owner.generic, method, f"/api/v1/lists/{narn.pk}/{end}")
    first = send(headers={"If-Match": '"old"', "Accept-Encoding": "gzip"})
    assert first.status_code == 200
    again = send(headers={"If-None-Match": first["ETag"], "If-Match": first["ETag"]})
    assert again.status_code == 304
    assert ("Authorization" in again["Vary"], "private" in again["Cache-Control"]) == (True, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_body_is_json_whatever_its_content_type_says(api, encoding):
    def curl(path, body):
        data = json.dumps(body, ensure_ascii=False).encode(encoding)
        return api.owner.post(f"/api/v1/{path}", data, "application/x-www-form-urlencoded").json()

    made = curl("lists/", fleet("narn", name="Niño"))
    edited = curl(f"lists/{made['id']}/edits/", {"op": "settings", "notes": "Café"})["list"]
    assert (edited["file"]["name"], edited["file"]["notes"]) == ("Niño", "Café")


def test_a_collection_has_an_etag_that_follows_its_content(api, narn):
    api.owner("GET lists/")
    tag = api.owner.last["ETag"]
    assert api.owner("GET lists/", status=304, if_none_match=tag) == b""
    api.owner(f"DELETE lists/{narn.pk}/", status=204)
    assert api.owner("GET lists/", if_none_match=tag)["count"] == 0
    assert api.owner("GET lists/?binned=true")["count"] == 1
    assert api.owner(f"POST lists/{narn.pk}/unbin/")["binned_at"] is None


def test_a_retried_edit_is_made_once_and_can_be_undone(api, narn):
    edits = f"POST lists/{narn.pk}/edits/"
    for _ in range(2):
        api.owner(edits, {"op": "more", "id": "escort"}, idempotency_key="tap")
    assert counts(narn) == [("gquan", 1), ("katoc", 3)]
    assert api.owner(edits, {"op": "undo"})["summary"].startswith("Undid")
    assert counts(narn) == [("gquan", 1), ("katoc", 2)]
    api.owner(f"POST lists/{narn.pk}/revisions/2/restore/")
    assert counts(narn) == [("gquan", 1), ("katoc", 3)]
    history = api.owner(f"GET lists/{narn.pk}/revisions/?page_size=3")
    assert [one["number"] for one in history["results"]] == [4, 3, 2]
    assert "page=2" in history["next"]


def test_an_edit_that_would_be_passed_over_is_refused(api, narn):
    edits = f"POST lists/{narn.pk}/edits/"
    for edit, cause in [
        ({"op": "update", "id": "flag", "cuont": 2}, "cuont"),
        ({"op": "add", "entry": "narn/katoc", "count": 2}, "“count” is unknown"),
        ({"op": "settings", "values": {"pionts": 2}}, "pionts"),
        ({"op": "remove", "id": "gone"}, "no longer"),
    ]:
        assert cause in api.owner(edits, edit, 400)["error"]
    assert "1 MB" in api.owner(edits, {"op": "settings", "notes": "x" * 2**20}, 413)["error"]
    assert now(narn).revision.number == 1
    edited = api.owner(edits, {"op": "settings", "values": {"points": 9}})
    assert edited["list"]["verdict"]["limit"] == 9


def test_a_list_exports_as_a_file_text_and_pdf(api, narn):
    export = f"GET lists/{narn.pk}/export/"
    assert api.owner(export)["notes"] == "list-secret"
    assert b"G'Tok" in api.owner(f"{export}?type=txt")
    assert "G'Tok" in pdf_text(api.owner(f"{export}?type=pdf", accept="application/pdf"))
    assert api.owner(f"{export}?type=png", accept="image/png").startswith(b"\x89PNG")


def test_nobody_else_can_tell_a_list_from_a_missing_one(api, narn, club):
    missing = api.clubmate("GET lists/missing/", status=404)
    reads = ["", "verdict/", "export/", "revisions/", "revisions/1/", "used-before/?id=flag"]
    requests = [("GET", end) for end in reads] + [("PUT", ""), ("DELETE", "")]
    requests += [("POST", end) for end in ("edits/", "unbin/", "revisions/1/restore/")]
    for method, end in requests:
        assert api.clubmate(f"{method} lists/{narn.pk}/{end}", status=404) == missing
        api.visitor(f"{method} lists/{narn.pk}/{end}", status=401)
