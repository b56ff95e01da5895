from builder.lists import shares
from tests.support.cast import now


def test_a_link_shows_what_was_asked_for_until_it_is_revoked(api, narn, visitor):
    url = f"lists/{narn.pk}/shares/"
    live = api.owner(f"POST {url}", status=201)
    fixed = api.owner(f"POST {url}", {"fixed": True, "with_notes": True}, 201)
    api.owner(f"POST lists/{narn.pk}/edits/", {"op": "settings", "name": "Renamed"})
    assert (live["revision"], fixed["revision"]) == (None, 1)
    for link, shown in ((live, (True, False)), (fixed, (False, True))):
        page = visitor.read(link["url"])
        assert ("Renamed" in page, "list-secret" in page) == shown
    printed = shares.to_print(narn.shares.get(pk=live["id"]), now(narn).revision)
    assert api.owner(f"GET {url}")["results"] == [live, fixed]
    api.clubmate(f"DELETE {url}{live['id']}/", status=404)
    api.owner(f"DELETE {url}{live['id']}/", status=204)
    for address in (live["url"], printed.get_absolute_url()):
        assert visitor.get(address).status_code == 404


def test_links_are_limited(api, narn, limit):
    limit(share_links=1)
    api.owner(f"POST lists/{narn.pk}/shares/", status=201)
    assert "1 share link" in api.owner(f"POST lists/{narn.pk}/shares/", status=413)["error"]
