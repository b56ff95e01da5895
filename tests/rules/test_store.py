import json
import shutil
from collections import Counter

import pytest
from cachetools import LRUCache
from django.db import IntegrityError
from django.db.models import ProtectedError

from rules import files, models, store
from rules.engine import listfile
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Limits, Refused
from rules.models import RuleSet
from tests.support.cast import newest
from tests.support.lists import bundled
from tests.support.server import ROOT

FIXTURES = ROOT / "fixtures"
EXAMPLES = sorted(FIXTURES.glob("*/examples/*.json"))


@pytest.fixture
def war(db):
    return RuleSet.objects.get(key="tomorrows-war", version=2)


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(FIXTURES / "tomorrows-war", tmp_path / "tomorrows-war")


@pytest.mark.parametrize("game", ["acta", "acta-1", "tomorrows-war", "tomorrows-war-1"])
def test_the_rows_give_back_the_fixtures_and_their_digest(db, game):
    source = bundled(game).catalogue
    ruleset = RuleSet.objects.get(key=source.key, version=source.version)

    assert store.catalogue(ruleset).model_dump() == source.model_dump()
    assert store.catalogue(ruleset).digest == ruleset.digest == source.digest


def test_all_304_ships_are_rows_that_say_how_far_to_trust_them(db):
    rows = models.Entry.objects.filter(ruleset=newest("acta"))

    assert rows.count() == 304
    assert Counter(rows.values_list("confidence", flat=True)) == {
        "printed": 6,
        "two-sources": 18,
        "disputed": 8,
        "one-source": 272,
    }


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_list_is_legal(db, path):
    roster = listfile.read(path.read_bytes(), Limits())
    ruleset = newest(roster.game)

    assert store.evaluator(ruleset).evaluate(roster).verdict.errors == []


def test_a_published_set_is_read_once(war, django_assert_num_queries):
    first, again = store.evaluator(war), RuleSet.objects.get(pk=war.pk)

    with django_assert_num_queries(0):
        assert store.evaluator(again) is first


def test_a_draft_can_be_changed_until_it_is_published(war):
    source = store.catalogue(war)
    draft = store.create_draft(source)
    stale = RuleSet.objects.get(pk=draft.pk)
    store.save_draft(draft, source.model_copy(update={"name": "Club rules"}))
    store.publish(draft)

    with pytest.raises(Refused, match="is published"):
        store.save_draft(stale, source)

    draft.refresh_from_db()
    assert (draft.version, draft.public, store.catalogue(draft).name) == (3, False, "Club rules")


def test_fixtures_with_the_same_content_publish_nothing(war, copied):
    with (copied / "entries.yaml").open("a") as file:
        file.write("# A comment.\n")

    store.load_bundled(FIXTURES)
    store.load_bundled(copied.parent)

    assert RuleSet.objects.filter(key="tomorrows-war").count() == 2


def test_changed_fixtures_publish_a_new_version_and_leave_the_old(war, copied):
    entries = copied / "entries.yaml"
    entries.write_bytes(entries.read_bytes().replace(b"cost: 250", b"cost: 260"))

    store.load_bundled(copied.parent)

    rows = models.Entry.objects.filter(key="air/medium-pgm", ruleset__public=True)
    assert sorted(rows.values_list("ruleset__version", "cost")) == [(1, 250), (2, 250), (3, 260)]
    assert RuleSet.objects.get(key="tomorrows-war", version=2).digest == war.digest


def test_broken_fixtures_are_refused_and_store_nothing(war, copied):
    (copied / "more.yaml").write_text("constraints: [{key: x, kind: nonsense, name: Odd}]")

    with pytest.raises(Refused, match="no kind of constraint “nonsense”"):
        store.load_bundled(copied.parent)

    assert RuleSet.objects.filter(key="tomorrows-war").count() == 2


@pytest.mark.parametrize(
    ("model", "row", "change"),
    [
        (models.Entry, {"key": "narn/gquan"}, {"key": "narn/glan"}),
        (models.Entry, {"key": "narn/gquan"}, {"per_purchase": 0}),
        (models.Entry, {"key": "narn/gquan"}, {"service_to": 2241}),
        (models.Stat, {"key": "hull"}, {"key": "speed"}),
        (models.Craft, {"carrier__key": "narn/gquan"}, {"flights": 0}),
        (models.Option, {"key": "figures"}, {"minimum": 11}),
        (models.Rate, {"table": "dice", "value": "d6"}, {"value": "d8"}),
        (models.Constraint, {"key": "unique"}, {"severity": "fatal"}),
        (RuleSet, {"key": "acta"}, {"published_at": None}),
        (RuleSet, {"key": "acta"}, {"key": "tomorrows-war"}),
    ],
)
def test_the_database_refuses_impossible_rows(db, model, row, change):
    with pytest.raises(IntegrityError):
        model.objects.filter(**row).update(**change)


def test_a_game_with_rule_sets_cannot_be_deleted(war):
    with pytest.raises(ProtectedError):
        war.game.delete()


def test_a_kept_earlier_version_is_loaded_below_the_newest(db, tmp_path):
    source = bundled("tomorrows-war").catalogue
    for folder, version in (("war", 2), ("war-1", 1)):
        own = {"key": "war", "version": version, "name": folder, "notes": source.notes[version:]}
        edition = source.model_copy(update=own)
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "ruleset.yaml").write_bytes(files.write(edition))
    store.load_bundled(tmp_path)

    found = RuleSet.objects.filter(key="war").values_list("version", "name")
    assert list(found) == [(2, "war"), (1, "war-1")]


def edition(name, version, *, key="skirmish", game="skirmish"):
    """A small rule set whose content differs with its version, and which calls its game `name`."""
    details = {"key": game, "name": name, "summary": f"About {name}", "accent": "red"}
    budget = {"key": "over-budget", "kind": "points", "name": f"Points limit {version}"}
    return Catalogue(game=details, key=key, version=version, name="Rules", constraints=[budget])


def bundle(root, **folders):
    for folder, source in folders.items():
        (root / folder).mkdir(exist_ok=True)
        (root / folder / "ruleset.yaml").write_bytes(files.write(source))
    store.load_bundled(root)


def added(source, *, public):
    store.publish(ruleset := store.create_draft(source, backfill=True), public=public)
    return ruleset


def game_name(key="skirmish"):
    return models.Game.objects.get(key=key).name


def test_a_newer_version_of_a_games_own_rules_renames_it_once_published(war):
    source = store.catalogue(war)
    store.evaluator(war)
    details = {"name": "Next War", "summary": "Renamed.", "accent": "red"}
    renamed = source.model_copy(update={"game": source.game.model_copy(update=details)})

    draft = store.create_draft(renamed)
    assert game_name(war.key) == "Tomorrow's War"

    store.publish(RuleSet.objects.get(pk=draft.pk), public=True)
    assert models.Game.objects.values(*details).get(key=war.key) == details
    assert store.published(war.pk, war.ref).game.name == "Next War"


@pytest.mark.parametrize("public", [True, False])
def test_a_variation_does_not_rename_a_public_game(db, public):
    added(edition("Our War", 9, key="ours", game="tomorrows-war"), public=public)

    assert game_name("tomorrows-war") == "Tomorrow's War"


def test_a_club_renames_its_own_game_only_while_nobody_else_has_it(db):
    added(edition("First", 1, key="ours"), public=False)
    added(edition("Second", 2, key="ours"), public=False)
    assert game_name() == "Second"

    added(edition("Theirs", 1, key="theirs"), public=False)
    added(edition("Third", 3, key="ours"), public=False)
    assert game_name() == "Second"

    added(edition("The host's", 1, key="core-rules"), public=True)
    assert game_name() == "The host's"


def test_an_older_bundled_version_does_not_put_the_old_name_back(db, tmp_path):
    old = edition("Old", 1)
    bundle(tmp_path, skirmish=edition("New", 2), skirmish_1=old)
    store.load_bundled(tmp_path)

    exported = files.write(store.catalogue(RuleSet.objects.get(key="skirmish", version=1)))
    assert game_name() == "New"
    assert files.read({"old.yaml": exported}).digest == old.digest


def test_a_bundled_game_is_renamed_even_if_its_rules_are_the_same(db, tmp_path):
    bundle(tmp_path, skirmish=edition("Old", 1))
    bundle(tmp_path, skirmish=edition("New", 1))

    assert (game_name(), RuleSet.objects.filter(key="skirmish").count()) == ("New", 1)


def test_only_the_rows_evaluated_lately_are_kept(db, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(store, "_rows", LRUCache(2))
    first, second, third = (added(edition("Skirmish", n), public=True) for n in (1, 2, 3))
    for ruleset in (first, second, first, third):
        store.evaluator(ruleset)

    with django_assert_num_queries(0):
        assert [store.published(r.pk, r.ref) for r in (first, third)] == [first, third]
    with django_assert_num_queries(1):
        assert store.published(second.pk, second.ref) == second


@pytest.mark.parametrize("game", ["gothic", "ship-types", "vargr"])
def test_version_2_keeps_the_verdicts_of_version_1(game):
    for line in (FIXTURES.parent / f"tests/rules/cases/{game}.jsonl").read_text().splitlines():
        roster = listfile.parse(json.loads(line)["list"], Limits())
        old, new = (bundled(folder).evaluate(roster).verdict for folder in (f"{game}-1", game))

        assert (old.spent, old.facts) == (new.spent, new.facts)
        assert [p.code for p in old.problems] == [p.code for p in new.problems]
