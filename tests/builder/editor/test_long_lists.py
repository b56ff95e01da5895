"""A long list's revisions are stored as patches, and open like any other."""

import io
import json
import random
import zipfile
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from builder.lists import deletion, edits, patches, queries, revisions
from builder.lists.models import Baseline, Revision
from rules.engine import listfile
from tests.support.cast import now
from tests.support.lists import fleet, pick


def long_list(rows, seed=0):
    """Its names are random, so that compression alone would gain little."""
    chance = random.Random(seed)
    ships = [pick("narn/katoc", name=chance.randbytes(50).hex()) for _ in range(rows)]
    ships = [{**ship, "id": str(number)} for number, ship in enumerate(ships)]
    return {**fleet("narn", *ships, notes="list-secret"), "player": "Narn player"}


@pytest.fixture
def long(owner):
    return owner.start(long_list(150))


def apply(owner, fleet_list, edit):
    return revisions.apply_edit(owner.viewer, fleet_list.pk, edit).evaluated.roster


def test_a_patch_to_the_longest_list_is_a_hundredth_of_it():
    before = long_list(2000)
    after = {**before, "name": "Another", "selections": before["selections"][::-1][:1] * 2}
    after["selections"] += before["selections"][5:]
    old, new = listfile.encode(before), listfile.encode(after)
    patch = patches.make(new, old)
    assert patches.apply(patch, old) == new
    assert len(patch) < len(new) / 100


def test_every_revision_opens_as_it_was_stored(owner, long):
    start, stored = now(long).roster, long.stored_bytes
    rosters = [start, *(apply(owner, long, edits.More(id=str(n))) for n in (0, 70, 149))]
    long.refresh_from_db()
    assert long.stored_bytes - stored < 3 * len(listfile.compact(start)) / 20
    notes = random.Random(1).randbytes(2000).hex()
    for edit in (edits.Settings(notes=notes), edits.Undo(), edits.Redo(), edits.Restore(number=1)):
        rosters.append(apply(owner, long, edit))
    assert (rosters[5], rosters[6], rosters[7]) == (rosters[3], rosters[4], start)
    assert [revision.roster for revision in long.revisions.order_by("number")] == rosters
    assert long.baselines.count() == 2
    assert queries.last_player(owner.viewer) == "Narn player"
    data = zipfile.ZipFile(io.BytesIO(owner.get("/account/download/").getvalue()))
    assert json.loads(data.read(f"history/{long.pk}/00002.json")) == listfile.dump(rosters[1])


def test_tidying_drops_only_the_baselines_that_no_revision_needs(owner, long):
    for seed in (1, 2):
        notes = random.Random(seed).randbytes(2000).hex()
        apply(owner, long, edits.Settings(notes=notes))
    last = apply(owner, long, edits.More(id="0"))
    long.refresh_from_db()
    stored = long.stored_bytes
    Revision.objects.update(created_at=timezone.now() - timedelta(400))
    call_command("tidy", "--revisions", "2", stdout=io.StringIO())
    assert now(long).roster == last
    assert (long.revisions.count(), long.baselines.count()) == (2, 1)
    assert long.stored_bytes < stored


def test_a_deleted_lists_record_keeps_no_notes_in_a_baseline(owner, long, monkeypatch):
    kept = now(long).revision
    apply(owner, long, edits.More(id="0"))
    monkeypatch.setattr(deletion, "record_keepers", [lambda fleet_list: [kept.pk]])
    deletion.destroy(long)
    assert Revision.objects.get().roster.selections == kept.roster.selections
    assert "secret" not in json.dumps(Revision.objects.get().document)
    assert not Baseline.objects.exists()
