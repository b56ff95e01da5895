import json
from pathlib import Path

import pytest

from rules.battlescribe import rosters, saved
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine.limits import Limits
from rules.engine.roster import walk

FOLDER = Path(__file__).parent / "inputs/reissued-id"


class Case:
    def __init__(self):
        names = ("data/game.json", "data/cat.json", "roster.json")
        *self.data, self.roster = (json.loads((FOLDER / name).read_text()) for name in names)
        self.tug_entry = self.data[1]["catalogue"]["selectionEntries"][0]
        self.force = self.roster["roster"]["forces"][0]
        self.tug = self.force["selections"][0]
        self.winch = self.tug["selections"][0]

    def entries(self):
        system, content = System(self.data), json.dumps(self.roster).encode()
        roster, self.comparison = rosters.convert(saved.read(content, Limits()), system, Limits())
        self.tree = Tree(system, roster.selections, {})
        return [selection.entry for selection in walk(roster.selections)]


def test_a_reissued_id_is_matched_by_name_with_a_note():
    case = Case()
    assert case.entries() == ["force:f:c", "tug", "winch-new"]
    assert (case.tree.totals, case.tree.faults, case.comparison.entries) == ({"pts": 55}, [], ())
    assert case.comparison.remarks == ("“Winch” in “Tug” was matched by name: its id has changed.",)


def test_every_level_may_be_reissued():
    case = Case()
    case.force["entryId"], case.tug["entryId"], case.tug["name"] = "f-old", "tug-old", " TUG"
    assert case.entries() == ["force:f:c", "tug", "winch-new"]
    assert len(case.comparison.remarks) == 3


@pytest.mark.parametrize("sibling", ["winch-new", "winch-older"])
def test_entries_that_the_roster_tells_apart_are_not_merged(sibling):
    case = Case()
    case.tug["selections"].append(case.winch | {"id": "other", "entryId": sibling})
    assert case.entries()[2:] == ["winch-old", sibling]


def test_a_name_elsewhere_in_the_data_is_no_match():
    case = Case()
    case.force["selections"].append(case.tug["selections"].pop())
    assert case.entries()[2] == "winch-old"


@pytest.mark.parametrize(
    ("place", "entry"),
    [
        ({}, "winch-old"),
        ({"entryGroupId": "link::aft"}, "aft-winch"),
        ({"entryGroupId": "gone", "group": "Gear::Aft"}, "aft-winch"),
        ({"entryGroupId": "fore"}, "winch-old"),
    ],
)
def test_only_the_group_tells_namesakes_apart(place, entry):
    case = Case()
    case.tug_entry["selectionEntryGroups"] = [
        {"id": "aft", "name": "Aft", "selectionEntries": [{"id": "aft-winch", "name": "Winch"}]},
        {"id": "fore", "name": "Fore", "selectionEntries": [{"id": "ram", "name": "Ram"}]},
    ]
    case.winch |= place
    assert case.entries()[2] == entry
