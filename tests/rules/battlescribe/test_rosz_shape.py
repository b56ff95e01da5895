import pytest
from lxml import etree

from rules.archives import unzipped
from rules.battlescribe import datafiles, rosters, rosz, saved, snapshots, unchecked_rosz
from rules.battlescribe.system import System
from rules.engine.limits import Limits
from rules.engine.roster import Roster, Selection
from tests.support.datafiles import data

#: For each element of a roster: its children in order, the attributes it needs, those it may have.
SHAPES = {
    "roster": (
        "costs costLimits forces customNotes",
        "id name gameSystemId",
        "battleScribeVersion gameSystemName gameSystemRevision",
    ),
    "force": (
        "customNotes rules profiles selections categories forces",
        "id name entryId catalogueId",
        "customName catalogueName catalogueRevision",
    ),
    "selection": (
        "customNotes rules profiles selections costs categories",
        "id name entryId number type",
        "customName entryGroupId",
    ),
    "category": ("", "id name entryId", "primary"),
    "cost": ("", "name typeId value", ""),
    "costLimit": ("", "name typeId value", ""),
    "rule": ("description", "id", "name hidden"),
    "profile": ("characteristics", "id typeId", "name hidden typeName"),
    "characteristic": ("", "name typeId", ""),
}


def exported():
    documents = datafiles.documents(data(), Limits())
    game, catalogue = map(datafiles.body, documents)
    game["categoryEntries"] = [{"id": "line", "name": "Line"}]
    game["forceEntries"][0] |= {
        "costs": [{"typeId": "pts", "value": 7}],
        "categoryLinks": [{"id": "to-line", "targetId": "line"}],
        "forceEntries": [{"id": "wing", "name": "Wing"}],
    }
    catalogue["selectionEntries"][0]["type"] = "mount"
    skiff = Selection("skiff", "s", 1, "Dart", "Fast", {}, (Selection("gun", "g"),))
    held = (skiff, Selection("force:wing:red", "w"))
    force = Selection("force:fleet:red", "f", 1, "First", "Ahead", {}, held)
    roster = Roster("bs-skiffs", "Patrol", "Bring dice", None, {"points": 100}, (force,))
    system = System(documents)
    (xml,) = unzipped(rosz.write(roster, system), Limits()).values()
    return roster, system, etree.fromstring(xml)


def tag(element):
    return etree.QName(element).localname


def unchecked(root):
    return snapshots.keep(saved.read(etree.tostring(root), Limits()), Limits())


def exported_again(roster):
    (xml,) = unzipped(unchecked_rosz.write(roster), Limits()).values()
    return etree.fromstring(xml)


def test_an_unchecked_list_reads_back_the_same_with_its_data_or_without():
    roster, system, root = exported()
    kept = unchecked(root)
    again = exported_again(kept)
    assert unchecked(again).selections == kept.selections
    assert unchecked(again).snapshot.records == kept.snapshot.records
    assert (
        rosters.convert(saved.read(etree.tostring(again), Limits()), system, Limits())[0] == roster
    )


@pytest.mark.parametrize("has_data", [True, False])
def test_an_export_has_the_formats_elements_and_attributes_in_order(has_data):
    *_, root = exported()
    root = root if has_data else exported_again(unchecked(root))
    elements = [element for element in root.iter() if tag(element) in SHAPES]
    assert set(map(tag, elements)) == set(SHAPES)
    for element in elements:
        order, needed, optional = map(str.split, SHAPES[tag(element)])
        children = list(map(tag, element))
        assert children == [name for name in order if name in children]
        assert set(needed) <= set(element.attrib) <= {*needed, *optional}
    assert {one.get("type") for one in root.iter("{*}selection")} == {"upgrade"}
    categories = [[c.get("name") for c in f.find("{*}categories")] for f in root.iter("{*}force")]
    assert categories == [["Uncategorised", "Line"], ["Uncategorised"]]
    assert root.find(".//{*}force/{*}categories")[0].get("entryId") == "(No Category)"


def test_exports_of_today_and_of_the_first_release_read_back_the_same():
    roster, system, root = exported()
    today = etree.tostring(root)
    root.set("generatedBy", "Battleline")
    root.insert(0, root.find("{*}customNotes"))
    costs = etree.SubElement(root.find(".//{*}force"), "costs")
    etree.SubElement(costs, "cost", name="pts", typeId="pts", value="7")
    for content in (today, etree.tostring(root)):
        again, comparison = rosters.convert(saved.read(content, Limits()), system, Limits())
        assert again == roster
        assert (comparison.changed_totals, comparison.entries, comparison.remarks) == ([], (), ())


def test_an_unchecked_force_keeps_its_own_cost():
    *_, root = exported()
    costs = etree.SubElement(root.find(".//{*}force"), "costs")
    etree.SubElement(costs, "cost", name="pts", typeId="pts", value="7")
    assert unchecked(exported_again(unchecked(root))).snapshot.records["f"].costs == {"pts": 7}
