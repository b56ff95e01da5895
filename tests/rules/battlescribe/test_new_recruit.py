"""Local condition groups, linked and nested forces, and the rulings that follow New Recruit."""

from pathlib import Path

import pytest

from rules.battlescribe import rosters, saved
from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.format import BattleScribe
from rules.battlescribe.parser import parse
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine.limits import Limits
from rules.engine.roster import Roster
from tests.support.battlescribe import (
    FLEET,
    catalogue,
    codes,
    entry,
    fleet,
    game,
    game_system,
    limit,
    link,
    modifier,
    pick,
    query,
)

INPUTS = Path(__file__).parent / "inputs"


def loaded(name):
    files = {path.name: path.read_bytes() for path in (INPUTS / name / "data").iterdir()}
    return BattleScribe().unpack(BattleScribe().read_data(files, Limits())[0].packed)


def evaluated(name, file="roster.json"):
    system = loaded(name)
    read = saved.read((INPUTS / name / file).read_bytes(), Limits())
    return BattleScribeEvaluator(system, name).evaluate(rosters.convert(read, system, Limits())[0])


def offered(evaluation):
    return [offer.title for offer in evaluation.offers(evaluation.roster.selections[0].id)]


def local(type, value, *conditions, **more):
    made = {"type": type, "value": value, "scope": "force", "field": "selections", "repeats": 1}
    return {**made, "conditions": list(conditions), **more}


def itself(child, type="instanceOf"):
    return query(type, 1, child, scope="self")


@pytest.mark.parametrize(
    ("name", "file", "points"),
    [
        ("local-condition-groups", "one-tug.json", 50),
        ("local-condition-groups", "two-tugs.json", 110),
        ("local-condition-groups-as-true", "one-tug.json", 50),
        ("local-condition-groups-as-true", "two-tugs.json", 110),
        ("force-entry-links", "roster.json", 50),
        ("child-force-minimum", "roster.json", 50),
        ("two-primaries", "roster.json", 50),
    ],
)
def test_legal_rosters_come_to_their_totals(name, file, points):
    evaluation = evaluated(name, file)
    assert (evaluation.verdict.spent, list(evaluation.verdict.problems)) == (points, [])
    assert evaluation.system.unsupported == ()


def test_a_surcharge_on_later_copies_is_paid_once_by_each_however_they_are_kept():
    system = loaded("local-condition-groups")
    for tugs in ([pick("tug") for _ in range(4)], [pick("tug", count=3), pick("tug")]):
        assert Tree(system, [pick("force:f:c", *tugs)], {}).totals["pts"] == 50 + 3 * 60


@pytest.mark.parametrize(("held", "price"), [(0, 50), (1, 60)])
def test_an_offer_is_priced_as_the_next_copy(held, price):
    force = pick("force:f:c", *[pick("tug") for _ in range(held)])
    tree = Tree(loaded("local-condition-groups"), [force], {})
    assert tree.choices(tree.root.children[0])[0].costs == {"pts": price}


def test_xml_may_give_a_local_group_repeats():
    xml = b'<a><localConditionGroups><localConditionGroup repeats="1"/></localConditionGroups></a>'
    assert parse(xml) == {"a": {"localConditionGroups": [{"repeats": "1"}]}}


def test_one_selection_must_pass_all_of_a_local_groups_tests():
    others = local("atLeast", 1, itself("cruiser"), itself("hulk", "notInstanceOf"))
    hide = modifier("set", "hidden", True, localConditionGroups=[others])
    cruisers = [entry(id, category="cruiser") for id in ("hulk", "line")]
    system = game(*cruisers, entry("tug", modifiers=[hide]))
    assert codes(fleet(system, pick("hulk"), pick("tug"))) == []
    (fault,) = fleet(system, pick("line"), pick("tug")).faults
    assert "because Fleet has at least 1 Cruiser (not Hulk)" in fault.message


@pytest.mark.parametrize(("tugs", "barges", "points"), [(3, 1, 20), (2, 2, 0), (0, 1, 0)])
def test_local_groups_right_in_a_modifier_repeat_it(tugs, barges, points):
    groups = [local("always", 1, itself("tug")), local("always", 1, itself("barge"), repeats=-1)]
    dock = entry("dock", modifiers=[modifier("increment", "pts", 10, localConditionGroups=groups)])
    picks = map(pick, ["dock", *["tug"] * tugs, *["barge"] * barges])
    assert fleet(game(dock, entry("tug"), entry("barge")), *picks).totals["pts"] == points


def test_a_linked_force_is_offered_only_where_the_link_shows_it():
    evaluation = evaluated("force-entry-links")
    assert "Wing" in offered(evaluation)
    assert [offer.title for offer in evaluation.offers(None)] == ["Fleet"]


def test_a_force_may_link_to_itself_and_is_found_by_an_older_path():
    force = {"id": "fleet", "name": "Fleet", "forceEntryLinks": [link("l", "fleet", "forceEntry")]}
    system = System([game_system(forceEntries=[force]), catalogue()])
    tree = fleet(system, pick("force:old::fleet:navy", pick("force:l::l::fleet:navy")))
    assert (len(tree.nodes), tree.unresolved) == (3, [])
    assert system.catalogues["navy"].placed_categories == set()


def test_a_missing_child_force_is_asked_for():
    assert codes(Tree(loaded("child-force-minimum"), [pick("force:f:c")], {})) == ["too-few"]


def test_the_first_of_two_primaries_counts():
    evaluation = evaluated("two-primaries")
    assert evaluation.verdict.lines[0].children[0].group == "Escort"
    assert offered(evaluation) == ["Tug"]


def test_a_limit_on_both_a_link_and_its_target_is_said_once():
    assert [problem.code for problem in evaluated("doubled-error").verdict.problems] == ["too-few"]


def test_the_same_fault_in_two_units_is_said_for_each():
    roster = Roster("g", selections=(pick("force:f:c", pick("tug"), pick("tug")),))
    verdict = BattleScribeEvaluator(loaded("doubled-error"), "G").evaluate(roster).verdict
    assert len(verdict.problems) == 2


def test_a_group_with_no_default_takes_its_first_member():
    tree = Tree(loaded("group-default"), [pick("force:f:c")], {})
    assert [gun.entry for gun in tree.create(tree.root.children[0], "tug").selections] == ["x"]


@pytest.mark.parametrize(("default", "taken"), [("", ["b", "c"]), ("none", [])])
def test_filling_a_group_passes_over_hidden_and_full_members(default, taken):
    guns = [entry(id, hidden=id == "a", constraints=[limit("max", 1)]) for id in "abcd"]
    group = {"id": "g", "constraints": [limit("min", 2)], "selectionEntries": guns}
    group["defaultSelectionEntryId"] = default
    tree = Tree(game(entry("tug", selectionEntryGroups=[group])), [pick(FLEET)], {})
    assert [gun.entry for gun in tree.create(tree.root.children[0], "tug").selections] == taken


def regiments(*entries, **more):
    regiment = {"id": "regiment", "name": "Regiment", **more}
    none = query("atMost", 1, "any", scope="roster", field="forces")
    force = {"id": "fleet", "name": "Fleet", "forceEntries": [regiment]}
    force["modifiers"] = [modifier("add", "error", "Add a regiment.", none)]
    return System([game_system(forceEntries=[force]), catalogue(*entries)])


def test_a_count_of_the_rosters_forces_takes_in_their_child_forces():
    system = regiments(constraints=[limit("max", 1, scope="roster", field="forces")])
    assert codes(fleet(system)) == ["data-message"]
    tree = fleet(system, pick("force:regiment:navy"))
    assert codes(tree) == []
    assert "at most 1 Regiment force" in tree.choices(tree.root.children[0])[0].obstacle


@pytest.mark.parametrize("reach", [{}, {"scope": "root-entry"}])
def test_a_category_that_only_one_may_claim_goes_to_the_first_in_each_force(reach):
    vacant = query("lessThan", 1, "commander")
    lead = modifier("set-primary", "category", "commander", vacant, **reach)
    system = regiments(entry("hero", category="escort", modifiers=[lead]))
    forces = [pick("force:regiment:navy", *(pick("hero") for _ in range(n))) for n in (3, 1, 0)]
    tree = fleet(system, *forces)
    forces = tree.root.children[0].children
    held = [[hero.primary for hero in force.children] for force in forces]
    assert held == [["commander", "escort", "escort"], ["commander"], []]
    assert [tree.choices(f)[0].category for f in forces] == ["Escort", "Escort", "Commander"]


def test_a_list_of_default_amounts_gives_each_stack_of_the_parent_its_own():
    champion = entry("champion", defaultAmount="1,0")
    horn = entry("horn", defaultAmount="0,1")
    flag = entry("flag", defaultAmount=1, constraints=[limit("max", 1, scope="band")])
    flag["constraints"][0]["includeChildSelections"] = True
    model = entry("model", defaultAmount="1,1,2", selectionEntries=[champion, horn, flag])
    tree = fleet(game(entry("band", selectionEntries=[model])))
    models = tree.create(tree.root.children[0], "band").selections
    held = [[gear.entry for gear in model.selections] for model in models]
    assert held == [["champion", "flag"], ["horn"], [], []]


def test_a_required_notice_that_hides_itself_is_not_added_offered_or_asked_for():
    hide = modifier("set", "hidden", True, query("atLeast", 1, "any"))
    tree = fleet(game(entry("notice", points=500, constraints=[limit("min", 1)], modifiers=[hide])))
    assert tree.create(tree.root, FLEET).selections == ()
    assert (codes(tree), tree.choices(tree.root.children[0])) == ([], [])


@pytest.mark.parametrize(
    ("more", "warned"),
    [
        ({"associations": [{"id": "x", "min": 1}]}, "who may lead or join whom"),
        ({"modifiers": [modifier("cumulative-power", "pts", 2)]}, "changes to prices"),
        (
            {"modifiers": [modifier("set", "pts", 2, query("near", 1, "any"))]},
            "depend on what else is taken",
        ),
        ({"constraints": [limit("max", 1, scope="wing")]}, "limits on what may be taken"),
        ({"modifiers": [modifier("set", "name", "B", query("near", 1, "any"))]}, ""),
        ({"selectionEntries": [entry("unchosen", associations=[{"id": "x"}])]}, ""),
    ],
)
def test_what_is_not_evaluated_warns_once_and_only_the_lists_that_it_touches(more, warned):
    system = game(entry("tug", **more), entry("barge"))
    assert codes(fleet(system, pick("barge"))) == []
    faults = fleet(system, pick("tug"), pick("tug")).faults
    found = [(fault.code, fault.severity, warned in fault.message) for fault in faults]
    assert found == ([("not-checked", "warning", True)] if warned else [])


@pytest.mark.parametrize(
    ("field", "found"), [("hidden", []), ("defaultCostLimit", ["not-checked"])]
)
def test_a_modified_cost_type_warns_the_lists_that_spend_it(field, found):
    kind = {"id": "pts", "name": "pts", "modifiers": [modifier("set", field, 1)]}
    system = System([game_system(costTypes=[kind]), catalogue(entry("tug", points=5))])
    assert codes(fleet(system, pick("tug"))) == found


def test_a_default_that_a_later_default_hides_is_taken_out():
    hide = modifier("set", "hidden", True, query("atLeast", 1, "cannon", scope="parent"))
    rifle = entry("rifle", constraints=[limit("min", 1)], modifiers=[hide])
    tree = fleet(game(entry("tug", selectionEntries=[rifle, entry("cannon", defaultAmount=1)])))
    assert [gun.entry for gun in tree.create(tree.root.children[0], "tug").selections] == ["cannon"]
