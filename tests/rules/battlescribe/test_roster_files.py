import json
import random
from collections import Counter

import pytest

from rules.archives import unzipped, zipped
from rules.battlescribe import datafiles, rosters, rosz, saved
from rules.battlescribe.parser import parse
from rules.battlescribe.system import System
from rules.engine.limits import Limits, Refused
from tests.support.datafiles import chosen, data, ros


def system(price=20):
    return System(datafiles.documents(data(price), Limits()))


def imported(content, price=20):
    return rosters.convert(saved.read(content, Limits()), system(price), Limits())


def shape(selections):
    return [(s.entry, s.count, *shape(s.selections)) for s in selections]


def totals(selections, copies=1):
    found = Counter()
    for s in selections:
        found += Counter({s.entry: copies * s.count}) + totals(s.selections, copies * s.count)
    return found


@pytest.mark.parametrize(
    "content",
    [ros(), zipped({"a.ros": ros()}), json.dumps(parse(ros())).replace('"4"', "4").encode()],
    ids=["ros", "rosz", "json"],
)
def test_saved_totals_become_counts_per_parent(content):
    assert saved.is_roster(content)
    roster, comparison = imported(content)
    assert shape(roster.selections) == [("force:fleet:red", 1, ("skiff", 2, ("gun", 2)))]
    assert (roster.game, roster.name, roster.notes) == ("bs-skiffs", "Patrol", "Bring dice")
    assert roster.settings == {"points": 100}
    assert (comparison.changed_totals, comparison.entries, comparison.remarks) == ([], (), ())


@pytest.mark.parametrize(
    ("default", "limit", "settings"),
    [(50, None, {"points": -1}), (50, 50, {}), (50, 0, {"points": 0}), (-1, None, {})],
)
def test_the_rosters_own_limit_holds_whatever_the_default(default, limit, settings):
    files = {name: part.replace(b'"-1"', b'"%d"' % default) for name, part in data().items()}
    game = System(datafiles.documents(files, Limits()))
    document = parse(ros())
    document["roster"]["costLimits"] = [] if limit is None else [{"typeId": "pts", "value": limit}]
    content = json.dumps(document).encode()
    for _ in range(2):
        roster, _ = rosters.convert(saved.read(content, Limits()), game, Limits())
        assert roster.settings == settings
        content = rosz.write(roster, game)


def test_what_does_not_divide_is_dealt_out():
    skiffs = chosen("skiff", 3, 60, chosen("gun", 2, 10), chosen("ram", 1, 2.5))
    roster, comparison = imported(ros(skiffs, total=72.5))
    parts = [("skiff", 2, ("gun", 1)), ("skiff", 1, ("ram", 1))]
    assert shape(roster.selections[0].selections) == parts
    assert (comparison.changed_totals, comparison.entries) == ([], ())


def test_no_number_is_lost_at_any_depth():
    chance = random.Random(3)
    for _ in range(100):
        n = {entry: chance.randint(1, 12) for entry in "abcde"}
        inner = chosen("b", n["b"], 0, chosen("c", n["c"], 0), chosen("d", n["d"], 0))
        roster, _ = imported(ros(chosen("a", n["a"], 0, inner, chosen("e", n["e"], 0))))
        assert totals(roster.selections[0].selections) == n


def test_a_changed_price_is_traced_to_its_entry():
    _, comparison = imported(ros(total=61), price=25)
    assert list(map(str, comparison.changed_totals)) == ["The total: saved as 61 pts, now 70."]
    assert list(map(str, comparison.entries)) == ["Skiff: saved as 40 pts, now 50."]
    assert comparison.remarks == ("The roster states 61 pts, but its own units add up to 60.",)


@pytest.mark.parametrize(
    ("price", "changed"), [(20, []), (25, ["The total: saved as 60 pts, now 70."])]
)
def test_a_cost_type_left_out_of_the_totals_is_added_up_from_the_entries(price, changed):
    document = parse(ros())
    document["roster"]["costs"] = [{"typeId": "fuel", "name": "Fuel", "value": 0}]
    _, comparison = imported(json.dumps(document).encode(), price)
    assert list(map(str, comparison.changed_totals)) == changed


def test_an_export_reads_back_the_same_with_names_notes_and_lost_entries():
    note = "><customNotes> A &lt;b&gt;\nline</customNotes"
    skiff = chosen("skiff", 3, 60, chosen("gun", 4, 20), more=f'customName="Dart"{note}')
    roster, _ = imported(ros(skiff, chosen("barge", 2, 90, chosen("crane", 2, 0))))
    first, _, barge = roster.selections[0].selections
    assert (first.name, first.notes) == ("Dart", " A <b>\nline")
    assert (barge.name, barge.selections[0].name) == ("Barge", "Crane")
    written = rosz.write(roster, system())
    again, comparison = imported(written)
    assert (again, comparison.entries, comparison.remarks) == (roster, (), ())
    assert [(total.saved, total.now) for total in comparison.totals] == [(80, 80)]
    xml = unzipped(written, Limits())["Patrol.ros"]
    assert b'typeId="speed">8<' in xml
    assert b"Moves first." in xml


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"a.ros": b" " * 20_000}), "limit of 10,000 bytes unpacked"),
        (ros() + b" " * 10_000, "at most 10,000 bytes"),
        (zipped({"a.ros": ros(), "b.ros": ros()}), "exactly one roster"),
        (data()["Skiffs.gst"], "data, not a roster"),
        (ros(chosen("skiff", 1.5, 0)), "whole number"),
        (ros(chosen("skiff", 1, "NaN")), "where a number belongs"),
        (b"<!DOCTYPE roster []><roster/>", "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_roster_is_refused_with_its_cause(content, message):
    with pytest.raises(Refused, match=message):
        saved.read(content, Limits(roster_bytes=10_000))
