import pytest

from rules import store
from rules.models import Entry, RuleSet
from tests.support.cast import newest


@pytest.mark.sqlite
def test_every_entry_has_a_page(visitor):
    for ruleset in map(newest, set(RuleSet.objects.values_list("key", flat=True))):
        url = f"/rules/{ruleset.key}/{ruleset.version}/entries/"
        for entry in store.catalogue(ruleset).entries:
            assert entry.name in visitor.read(f"{url}{entry.key}/")


def test_the_reference_searches_and_filters(visitor):
    url = "/rules/acta/1/entries/"
    assert "304 found" in visitor.read(url)
    assert "5 found" in visitor.read(url, group="Ancient")
    assert "3 found" in visitor.read(
        url, q="omega", faction="Earth Alliance: Dawn of the Third Age"
    )
    assert visitor.get(f"{url}narn/nothing/").status_code == 404


def test_the_admin_shows_rules_but_does_not_change_them(admin_client):
    for model in [
        "game",
        "ruleset",
        "faction",
        "entry",
        "weapon",
        "option",
        "price",
        "rate",
        "constraint",
        "scenario",
        "note",
    ]:
        assert admin_client.get(f"/admin/rules/{model}/").status_code == 200
    url = f"/admin/rules/entry/{Entry.objects.filter(key='narn/gquan').last().pk}/change/"
    assert b"Laser" in admin_client.get(url).content
    assert admin_client.post(url, {"name": "Changed"}).status_code == 403
