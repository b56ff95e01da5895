"""A miniature that stands in several fleet lists."""

from collections import Counter, defaultdict

import pytest

from builder.accounts.registry import hand_over
from builder.accounts.viewer import Viewer
from builder.collection import kinds, services, shared, stock
from builder.collection.models import Collection
from rules.engine import listfile
from rules.engine.limits import Limits
from tests.support.cast import now, text_of
from tests.support.lists import bundled, fleet, pick

PAGE, EDIT = "/collection/acta/", "/collection/acta/edit/"
OMEGA, CRUSADE_OMEGA = "ea-third-age/omega", "ea-crusade/omega"


def has(person):
    return services.counts(person.viewer, "acta")


def give(person, counts):
    Collection.objects.create(owner=person.user, game="acta", counts=counts)


def lacking(person, document):
    return person.get(person.start(document).get_absolute_url()).context["view"].links.lacking


@pytest.mark.parametrize("version", ["acta", "acta-1"])
def test_ships_of_one_name_are_one_miniature_in_every_version(version):
    entries, by_title = kinds.of(bundled(version).reference), defaultdict(set)
    assert shared.keys("acta").keys() <= entries.keys()
    for kind in kinds.merged("acta", entries).values():
        for entry in kind.entries:
            by_title[entry.title].add(kind.key)
    assert [title for title, keys in by_title.items() if len(keys) > 1] == ["Breaching Pod"]


def test_it_is_one_row_and_counts_for_each_fleet(owner):
    owner.post(EDIT, {f"count.{OMEGA}": 2})
    assert owner.read(PAGE).count('aria-label="One more Omega-class Destroyer') == 1
    for era in ("ea-third-age", "ea-crusade"):
        assert lacking(owner, fleet(era, pick(f"{era}/omega", 2))) == ()
    held = stock.holdings(stock.of(bundled("acta").reference, "acta", has(owner)))
    assert held[CRUSADE_OMEGA] == stock.Holding(own=2, hulls=0)
    assert held["ea-crusade/omega-command"] == stock.Holding(own=0, hulls=2)


@pytest.mark.parametrize(
    ("ships", "short"),
    [
        ((pick(OMEGA, 2), CRUSADE_OMEGA), ("Omega-class Destroyer", 2)),
        ((OMEGA, "ea-crusade/omega-command"), ("Omega-class Command Destroyer", 1)),
    ],
)
def test_it_is_not_used_twice_in_one_list(owner, ships, short):
    give(owner, {OMEGA: 1})
    assert lacking(owner, fleet("isa", *ships)) == (short,)


def test_counts_for_each_fleet_open_as_the_highest_and_are_kept_until_it_changes(owner):
    give(owner, entered := {OMEGA: 2, CRUSADE_OMEGA: 3, "isa/nial": 4})
    assert has(owner) == {OMEGA: 3, "minbari/nial": 4}
    assert "7 miniatures" in owner.read("/collection/")
    assert "2 under EA Third Age and 3 under EA Crusade" in owner.read(PAGE)
    owner.post(EDIT, {"count.narn/gquan": 1, f"count.{OMEGA}": 3, f"seen.{OMEGA}": 3})
    assert Collection.objects.get().counts == {**entered, "narn/gquan": 1}
    owner.post(EDIT, {f"step.{OMEGA}": -1, "count.minbari/nial": 0})
    assert Collection.objects.get().counts == {OMEGA: 2, "narn/gquan": 1}
    assert "You entered" not in owner.read(PAGE)


def test_signing_in_keeps_a_visitors_counts_for_each_fleet(owner):
    Collection.objects.create(visitor="a" * 64, game="acta", counts={OMEGA: 2, CRUSADE_OMEGA: 1})
    hand_over(Viewer(visitor="a" * 64), owner.viewer)
    assert services.stored(owner.viewer, "acta") == {OMEGA: 2, CRUSADE_OMEGA: 1}


def test_an_edit_may_name_any_fleets_entry(owner):
    give(owner, {CRUSADE_OMEGA: 2})
    owner.post(EDIT, {f"step.{CRUSADE_OMEGA}": 1})
    owner.post(EDIT, {f"count.{CRUSADE_OMEGA}": 5, f"seen.{CRUSADE_OMEGA}": 3})
    assert has(owner) == {OMEGA: 5}


@pytest.mark.parametrize("faction", ["ea-crusade", "ea-early", "psi-corps"])
def test_finish_uses_each_owned_miniature_once(owner, faction):
    give(owner, {"ea-third-age/hyperion": 2})
    empty = owner.start(fleet(faction, points=10))
    found = owner.get(f"/lists/{empty.pk}/finish/", {"owned": "on"}).context["suggestions"]
    assert found
    for one in found:
        roster = listfile.read(one.document.encode(), Limits())
        assert Counter(bundled("acta").evaluate(roster).miniatures()).total() == 2
        assert one.lacking == []


def test_a_suggestion_says_which_hull_stands_in_for_which_variant(owner):
    give(owner, {OMEGA: 1, "ea-third-age/hermes": 1})
    mine = owner.start(fleet("ea-crusade", "ea-crusade/omega-command"))
    assert now(mine).verdict.legal
    page = text_of(owner.get(f"/lists/{mine.pk}/finish/", {"owned": "on"}))
    assert "Omega-class Destroyer</b> stands in for the Omega-class Command Destroyer" in page
    assert "You would still need" not in page
    assert "You would still need" in owner.read(f"/lists/{mine.pk}/finish/")


@pytest.mark.parametrize("goal", ["finish", "mend"])
def test_a_player_with_no_collection_is_told_how_to_keep_to_one(owner, narn, goal):
    page = owner.read(f"/lists/{narn.pk}/{goal}/")
    assert "Only what I own" in page
    assert f'<a href="{PAGE}">Record your miniatures</a>' in page
