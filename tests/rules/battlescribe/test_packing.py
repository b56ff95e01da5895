import json
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.battlescribe import listing, packing
from rules.battlescribe.format import BattleScribe
from rules.battlescribe.system import System
from rules.engine.limits import Limits
from tests.support.battlescribe import (
    catalogue,
    codes,
    entry,
    fleet,
    game_system,
    link,
    modifier,
    pick,
)

FORMAT = BattleScribe()


def documents():
    """The Navy links to entries in catalogues that it does not name. Two of those share an id."""
    odd = entry("odd", modifiers=[modifier("shuffle", "pts", 1)])
    return [
        game_system(),
        catalogue(entry("scout", points=5), odd, entryLinks=[link("hired", "gun")]),
        catalogue(id="other-a", sharedSelectionEntries=[entry("gun", points=10)]),
        catalogue(id="other-b", sharedSelectionEntries=[entry("gun", points=20)]),
        catalogue(entry("scout", points=7), id="raiders"),
    ]


def package(progress=None):
    files = {f"{n}.json": json.dumps(one).encode() for n, one in enumerate(documents())}
    return FORMAT.read_data(files, Limits(), progress)[0]


def read(system):
    return [source.id for source in system.sources[1:] if source.is_read]


def test_only_the_catalogues_that_a_list_reaches_are_read():
    system = FORMAT.unpack(package().packed)
    assert read(system) == []
    tree = fleet(system, pick("scout"), pick("hired::gun"))
    assert (tree.totals["pts"], tree.unresolved) == (15, [])
    assert tree.choices(tree.root)
    assert system.source.find("nowhere") is None
    assert read(system) == ["navy", "other-a"]


def test_what_the_checks_found_is_kept():
    stored, whole = FORMAT.unpack(package().packed), System(documents())
    assert (stored.warnings, stored.unsupported) == (whole.warnings, whole.unsupported)
    assert stored.warnings
    assert stored.unsupported
    assert codes(fleet(stored, pick("odd"))) == codes(fleet(whole, pick("odd")))
    assert codes(fleet(stored, pick("odd"))) != codes(fleet(stored, pick("scout")))


def test_threads_share_one_reading():
    source = FORMAT.unpack(package().packed).catalogues["raiders"].source
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: source.find("scout"), range(32)))) == 1


@pytest.mark.parametrize("stored_as", ["one stream", "another release's index"])
def test_older_packing_opens_whole_and_is_repacked_once(stored_as, monkeypatch):
    new = package()
    old = zlib.compress(json.dumps(packing.game_of(new.packed).documents).encode())
    if stored_as != "one stream":
        with monkeypatch.context() as patch:
            patch.setattr(packing, "_indexer", lambda: b"other")
            old = package().packed
    assert len(read(FORMAT.unpack(old))) == 4
    assert FORMAT.write_data(old) == FORMAT.write_data(new.packed)
    assert FORMAT.repack(old) == new.packed
    assert FORMAT.repack(new.packed) is None


def test_progress_moves_through_every_stage():
    shares = []
    package(lambda text, share: shares.append(share))
    steps = [after - before for before, after in zip(shares, [*shares[1:], 1], strict=True)]
    assert min(steps) >= 0
    assert max(steps) < 0.2


@pytest.mark.parametrize("most_tried", [0, 10, 1_000])
def test_the_stored_listing_is_what_an_empty_force_offers(most_tried, monkeypatch):
    monkeypatch.setattr(listing, "MOST_TRIED", most_tried)
    reference = FORMAT.evaluator(FORMAT.unpack(package().packed), "Void").reference
    assert [(offer.entry, reference.priced(offer).cost) for offer in reference.entries] == [
        ("navy/scout", "5 pts"),
        ("navy/odd", ""),
        ("navy/hired::gun", "10 pts"),
        ("raiders/scout", "7 pts"),
    ]
