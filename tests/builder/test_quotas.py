"""What one owner, and the visitors of one network, may store."""

import json

import pytest
from django.urls import reverse

from builder.accounts.viewer import Viewer
from builder.api import tokens
from builder.battles.models import Battle, Move
from builder.collection.models import Collection
from builder.lists import edits, quotas, revisions
from builder.lists.models import Design, FleetList, Folder
from rules.engine.limits import MB, TooLarge
from tests.support.cast import Person, counts, now, queries, text_of
from tests.support.lists import fleet, pick

NARN = fleet("narn", {**pick("narn/katoc", 3), "id": "a"})
FORM = {"text": json.dumps(NARN)}


def fill(rows, size=500 * MB):
    """Makes the next thing stored in these rows pass a step, with about `size` stored."""
    rows.update(stored_bytes=size + quotas.STEP - 1)


def test_no_route_makes_a_list_past_the_quota(owner, outsider, narn, limit):
    limit(account_lists=1)
    token = {"Authorization": f"Bearer {tokens.issue(owner.user, 'tests')}"}
    for reply in (
        owner.post("/import/", FORM),
        owner.post("/new/acta/", {"faction": "narn"}),
        owner.post(f"/lists/{narn.pk}/duplicate/"),
        owner.post(f"/lists/{narn.pk}/sheet/"),
        owner.post("/api/v1/lists/", NARN, "application/json", headers=token),
    ):
        assert "An account can keep 1 lists" in text_of(reply)
    assert FleetList.objects.count() == 1
    outsider.start(NARN)


def test_a_visitor_has_a_quota_of_their_own_and_deleting_makes_room(visitor, limit):
    limit(visitor_bytes=100)
    first = visitor.start(NARN)
    assert "Make an account" in text_of(visitor.post("/import/", FORM))
    Person().start(NARN)
    visitor.post(f"/lists/{first.pk}/delete/")
    visitor.post(f"/lists/{first.pk}/destroy/")
    visitor.start(NARN)


def test_a_full_account_opens_exports_and_shrinks_its_lists_but_grows_none(owner):
    big, small = owner.start(NARN), owner.start(NARN)
    fill(FleetList.objects.filter(pk=big.pk))
    fill(FleetList.objects.filter(pk=small.pk), 0)
    for _ in range(2):
        refused = owner.edit(small, op="more", id="a")
        assert (refused.status_code, "500 MB of lists" in text_of(refused)) == (422, True)
        assert owner.edit(small, op="fewer", id="a").status_code == 200
    assert counts(small) == [("katoc", 1)]
    assert owner.get(f"/lists/{big.pk}/").status_code == 200
    assert owner.get(f"/lists/{big.pk}/sheet/?as=json").status_code == 200
    big.delete()
    assert owner.edit(small, op="more", id="a").status_code == 200


def test_an_edit_that_follows_its_own_tab_is_held_to_the_quota_too(owner, limit):
    narn = owner.start(NARN)
    limit(account_bytes=100)

    def write(seen):
        edit = edits.Settings(notes=str(seen % 10) * 15_000 + "x" * seen)
        revisions.apply_edit(owner.viewer, narn.pk, edit, tab="one", seen=seen)

    for seen in range(1, 5):
        write(seen)
    with pytest.raises(TooLarge, match="100 bytes of lists"):
        write(5)
    assert now(narn).revision.number == narn.revisions.count() == 5


def test_looking_at_the_quota_costs_an_edit_no_query(owner):
    narn = owner.start(NARN)
    owner.edit(narn, op="more", id="a")
    usual = queries(lambda: owner.edit(narn, op="more", id="a"))
    fill(FleetList.objects.all(), 0)
    assert queries(lambda: owner.edit(narn, op="more", id="a")) == usual


def test_new_cookies_share_an_allowance_that_spares_accounts_and_other_networks(owner, limit):
    limit(daily_bytes=2 * quotas.LEAST_BYTES)
    kept = (first := Person()).start(NARN)
    assert [Person().post("/import/", FORM).status_code for _ in range(2)] == [302, 429]
    assert Person().post("/import/", FORM, REMOTE_ADDR="192.0.2.7").status_code == 302
    assert first.edit(kept, op="more", id="a").status_code == 200
    owner.start(NARN)


@pytest.mark.parametrize(
    ("model", "path", "form"),
    [
        (Folder, "/folders/new/", {"name": "League"}),
        (Collection, "/collection/acta/edit/", {"count.narn/gquan": "2"}),
    ],
)
def test_folders_and_collections_draw_on_that_allowance_too(db, limit, model, path, form):
    limit(daily_bytes=quotas.LEAST_BYTES)
    for visitor in (Person(), Person()):
        visitor.get("/collection/acta/")
        reply = visitor.post(path, form, follow=True)
    assert "Visitors on your network" in text_of(reply)
    assert model.objects.count() == 1


def test_one_ipv6_network_is_one_client():
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8:1::1", "192.0.2.7", "::ffff:192.0.2.7")
    one, same, other, old, mapped = (Viewer(address=address).client for address in addresses)
    assert one == same != other != old == mapped


def test_games_and_designs_have_quotas_too(owner, narn, limit):
    limit(account_lists=1)
    table = owner.post(reverse("battles"), {"a": narn.get_absolute_url()}).url
    owner.post(f"{table}edit/", {"op": "advance", "stage": 1})
    assert "1 games at the table" in text_of(owner.post(f"{table}again/"))
    owner.edit(narn, op="save-design", id="flag")
    assert "1 designs" in text_of(owner.edit(narn, op="save-design", id="escort"))
    assert (Battle.objects.count(), Design.objects.count()) == (1, 1)

    card = next(iter(now(narn).evaluation.cards())).key
    mark = {"op": "mark", "card": card, "track": "damage", "step": 1}
    owner.post(f"{table}edit/", mark)
    fill(Battle.objects.all())
    owner.post(f"{table}edit/", mark)
    assert Move.objects.count() == 2
