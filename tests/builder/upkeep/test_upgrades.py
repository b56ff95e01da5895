from builder.lists import summaries
from builder.lists.models import FleetList
from builder.upkeep.services import upgrades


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
