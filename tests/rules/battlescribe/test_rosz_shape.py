from lxml import etree

from rules.archives import unzipped
from rules.battlescribe import datafiles, rosters, rosz, saved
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


def test_an_export_has_the_formats_elements_and_attributes_in_order():
    *_, root = exported()
    elements = [element for element in root.iter() if tag(element) in SHAPES]
    assert set(map(tag, elements)) == set(SHAPES)
    for element in elements:
        order, needed, optional = map(str.split, SHAPES[tag(element)])
        children = list(map(tag, element))
        assert children == [name for name in order if name in children]
        assert set(needed) <= set(element.attrib) <= {*needed, *optional}
    assert {one.get("type") for one in root.iter("{*}selection")} == {"upgrade"}
    categories = [
        [c.get("entryId") for c in f.find("{*}categories")] for f in root.iter("{*}force")
    ]
    assert categories == [["(No Category)", "line"], ["(No Category)"]]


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
