from builder.houserules.services import imports
from builder.lists import summaries
from builder.lists.models import FleetList
from builder.tasks.models import Task
from builder.upkeep.models import Upgrade
from builder.upkeep.services import upgrades
from rules import store
from rules.battlescribe import packing
from rules.models import DataFiles, RuleSet
from tests.support.datafiles import data
from tests.support.lists import fleet
from tests.support.tasks import work


def test_a_new_version_summarises_lists_again_and_a_restart_does_not(
    narn, monkeypatch, django_assert_num_queries
):
    upgrades.finish(1, migrated=False)
    FleetList.objects.update(legal=False)
    with django_assert_num_queries(1):
        upgrades.finish(1, migrated=False)
    monkeypatch.setattr(upgrades, "version", lambda package: "99.0")
    upgrades.finish(1, migrated=False)
    assert FleetList.objects.values_list("legal", "updated_at").get() == (True, narn.updated_at)


def test_a_list_that_cannot_be_summarised_does_not_stop_the_start(narn, monkeypatch, caplog):
    monkeypatch.setattr(summaries, "summarise", lambda *_: 1 / 0)
    upgrades.finish(1, migrated=True)
    assert f"List {narn.pk} keeps its old summary" in caplog.text


def test_a_large_store_is_summarised_behind_the_start_and_only_once(owner, narn, monkeypatch):
    monkeypatch.setattr(upgrades, "AT_ONCE", 1)
    monkeypatch.setattr(upgrades, "BATCH", 1)
    owner.start(fleet("narn", "narn/gquan"))
    FleetList.objects.update(legal=False)
    legal = FleetList.objects.filter(legal=True)
    upgrades.finish(1, migrated=True)
    assert legal.count() == 0
    work(steps=1)
    upgrades.finish(1, migrated=False)
    assert (legal.count(), Task.objects.count(), Upgrade.objects.count()) == (1, 1, 0)
    work()
    upgrades.finish(1, migrated=False)
    assert (legal.count(), Task.objects.count(), Upgrade.objects.count()) == (2, 1, 1)


def test_game_data_is_indexed_behind_the_start_even_after_a_game_that_fails(
    db, monkeypatch, caplog
):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(packing, "_indexer", lambda: b"other")
        ruleset = imports.add(data(), None)[0][0]
    broken = RuleSet.objects.create(
        game=ruleset.game, key="broken", version=1, format=ruleset.format
    )
    DataFiles.objects.create(ruleset=broken, revisions={}, packed=b"not data")

    upgrades.finish(1, migrated=True)
    assert not packing.is_current(store.packed_data(ruleset))
    work()

    assert packing.is_current(store.packed_data(ruleset))
    assert f"rule set {broken.pk} was not indexed" in caplog.text
    assert Task.objects.values_list("done", "total", "error").get() == (2, 2, "")
