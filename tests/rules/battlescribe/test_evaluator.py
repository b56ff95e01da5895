"""BattleScribe data behind the evaluator protocol."""

from dataclasses import replace

import pytest

from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.system import System
from rules.engine.protocol import Restrictions
from rules.engine.restrictions import Extras, Quota
from rules.engine.roster import Roster
from rules.engine.unknown import departed
from tests.support.battlescribe import (
    FLEET,
    catalogue,
    documents,
    entry,
    game_system,
    limit,
    modifier,
    pick,
    query,
)

VOID = BattleScribeEvaluator(System(documents()), "Void Fleets")


def evaluate(*selections, evaluator=VOID, restrictions=None, **settings):
    roster = Roster("void", settings=settings, selections=(pick(FLEET, *selections),))
    return evaluator.evaluate(roster, restrictions)


def cruisers(count):
    return pick("line", pick("guns"), count=count)


def test_the_verdict_totals_explains_and_groups_by_force_and_category():
    verdict = evaluate(cruisers(2), pick("dreadnought"), points=500).verdict
    assert (verdict.total, verdict.headline) == ("600 of 500 points", "Navy · Fleet · 500 points")
    assert verdict.as_json()["costs"] == {"pts": 600}
    assert "over-budget" in {problem.code for problem in verdict.errors}
    assert any("per 3 Cruisers; you have 2 Cruisers" in p.message for p in verdict.errors)
    assert list(verdict.groups()) == ["Cruiser", "Battleship"]


def test_a_selection_that_the_data_lacks_is_kept_and_flagged():
    verdict = evaluate(cruisers(1), pick("gone")).verdict
    assert [problem.code for problem in verdict.errors] == ["unknown-entry"]
    assert [line.known for line in verdict.lines[0].children] == [True, False]


def test_a_new_choice_in_a_full_group_takes_the_old_ones_place():
    evaluation = evaluate(ship := cruisers(1))
    assert evaluation.create(ship.id, "lances").replaces == ship.selections[0].id
    assert evaluation.create(ship.id, "line-armour::armour").replaces == ""


def test_each_copy_gets_a_card_with_tick_boxes():
    cards = list(evaluate(cruisers(2), pick("squadron", pick("picket", count=3))).cards())
    assert [[(t.label, t.boxes) for t in card.tracks] for card in cards] == [
        [("Hits", 8)],
        [("Hits", 8)],
        [("Picket: Hits", 3)],
    ]
    assert cards[0].cost == "150 pts"


@pytest.mark.parametrize(
    ("extras", "codes"),
    [
        (Extras(banned_entries=("line",)), ["event-ban"]),
        (Extras(banned_factions=("raiders",)), []),
        (Extras(quotas=(Quota(maximum=2, levels=("Cruiser",)),)), []),
        (Extras(quotas=(Quota(maximum=1, levels=("Cruiser",)),)), ["event-count"]),
        (Extras(entered_service_by=2250), ["not-checked"]),
    ],
)
def test_an_events_format_applies(extras, codes):
    locked = Restrictions("Round", {"points": 300}, extras.constraints())
    verdict = evaluate(cruisers(2), restrictions=locked, points=9000).verdict
    assert ([problem.code for problem in verdict.problems], verdict.limit) == (codes, 300)


def test_what_is_not_evaluated_shows_beside_the_verdict():
    odd = entry("odd", modifiers=[modifier("teleport", "pts", 1)])
    evaluator = BattleScribeEvaluator(System([game_system(), catalogue(odd)]), "Odd")
    verdict = evaluate(evaluator=evaluator).verdict
    assert verdict.terms == ("Some of the data's rules are not applied: see its rules page",)
    assert verdict.as_json()["not_evaluated"] == ["modifiers of the type “teleport” (1 use)"]
    page = repr(evaluator.reference.articles)
    assert "Some changes to prices, limits or stats." in page
    assert "modifier" not in page


@pytest.mark.parametrize(("defaults", "limit"), [((0, 0), None), ((750, 0), 750)])
def test_default_limits_apply_unless_they_are_zero(defaults, limit):
    kinds = [
        {"id": key, "name": key, "defaultCostLimit": n}
        for key, n in zip(("pts", "cp"), defaults, strict=True)
    ]
    evaluator = BattleScribeEvaluator(System([game_system(costTypes=kinds), catalogue()]), "Void")
    assert evaluate(evaluator=evaluator).verdict.limit == limit


def test_the_reference_has_a_page_for_each_entry():
    pages = {offer.title: VOID.reference.page(offer.entry) for offer in VOID.reference.entries}
    assert len(pages) == 5
    assert pages["Dreadnought"].profile.traits == ("Slow",)


def test_a_force_with_nothing_in_it_is_not_a_legal_list():
    assert [problem.code for problem in evaluate().verdict.errors] == ["empty-list"]


def test_headings_name_the_force_only_where_there_are_several():
    def headings(*forces):
        return list(VOID.evaluate(Roster("void", selections=forces)).verdict.groups())

    navy = pick(FLEET, cruisers(1))
    assert headings(navy) == ["Cruiser"]
    assert headings(navy, replace(navy.copy(), name="Van")) == ["Fleet · Cruiser", "Van · Cruiser"]
    assert headings(replace(navy, count=2)) == ["2× Fleet · Cruiser"]


def test_the_headline_names_a_lone_force():
    roster = Roster("void", selections=(replace(pick(FLEET, cruisers(1)), name="Van"),))
    assert VOID.evaluate(roster).verdict.headline == "Navy · Van"


def test_an_overspend_points_at_its_own_limit():
    kinds = [{"id": "pts", "name": "pts"}, {"id": "cp", "name": "CP"}]
    ship = entry("ship") | {"costs": [{"typeId": "cp", "value": 2}]}
    evaluator = BattleScribeEvaluator(System([game_system(costTypes=kinds), catalogue(ship)]), "")
    (problem,) = evaluate(pick("ship"), evaluator=evaluator, **{"limit:cp": 1}).verdict.problems
    assert problem.setting == "limit:cp"


def test_a_new_choice_replaces_one_from_another_part_of_the_same_group():
    parts = [{"id": f"{k}s", "name": k, "selectionEntries": [entry(k)]} for k in ("gun", "lance")]
    weapons = {"id": "arms", "constraints": [limit("max", 1)], "selectionEntryGroups": parts}
    system = System([game_system(), catalogue(entry("ship", selectionEntryGroups=[weapons]))])
    ship = pick("ship", gun := pick("gun"))
    evaluation = evaluate(ship, evaluator=BattleScribeEvaluator(system, ""))
    assert evaluation.create(ship.id, "lance").replaces == gun.id


def on_limit(kind, value):
    return query(kind, value, "any", scope="roster", field="limit::pts")


CAPPED = {"constraints": [limit("max", 0, "cap")]}


@pytest.mark.parametrize(
    "scout",
    [
        {"points": 200},
        {"constraints": [limit("min", 500, scope="roster", field="limit::pts")]},
        {**CAPPED, "modifiers": [modifier("increment", "cap", 1, repeats=[on_limit(None, 500)])]},
        {**CAPPED, "modifiers": [modifier("set", "cap", 1, on_limit("atLeast", 500))]},
        {"modifiers": [modifier("set", "hidden", True, on_limit("lessThan", 500))]},
        {"modifiers": [modifier("add", "error", "Too soon.", on_limit("lessThan", 500))]},
        {"hidden": True, "modifiers": [modifier("set", "hidden", False, on_limit("atLeast", 500))]},
    ],
)
def test_a_locked_limit_is_no_remedy(scout):
    data = BattleScribeEvaluator(System([game_system(), catalogue(entry("scout", **scout))]), "")
    named = replace(pick("scout"), name="Hawk")
    [free], [locked] = (
        evaluate(named, evaluator=data, restrictions=event, points=100).verdict.problems
        for event in (None, Restrictions(settings={"points": 100}))
    )
    assert "limit" in free.remedy or "change the list" in free.remedy
    assert "limit" not in locked.remedy
    assert "change the list" not in locked.remedy.lower()


@pytest.mark.parametrize(
    "scout",
    [
        {"hidden": True},
        {"constraints": [limit("min", 500, scope="roster", field="limit::pts")]},
        {"modifiers": [modifier("add", "error", "{this} is too slow.")]},
    ],
)
def test_a_problem_uses_the_name_that_the_player_gave(scout):
    data = BattleScribeEvaluator(System([game_system(), catalogue(entry("scout", **scout))]), "")
    named = replace(pick("scout"), name="Hawk")
    [problem] = evaluate(named, evaluator=data, points=100).verdict.problems
    assert problem.message.startswith("Scout “Hawk” ")


def test_an_entry_that_has_left_the_data_keeps_its_name_and_stats():
    before = evaluate(cruisers(1))
    newer = BattleScribeEvaluator(System([game_system(), catalogue(entry("scout"))]), "New data")
    roster = before.roster
    after = newer.evaluate(
        replace(roster, departed=departed(before, newer.evaluate(roster), roster))
    )
    _, cruiser, guns = after.verdict.every_line()
    assert (cruiser.title, guns.title) == ("Line Cruiser", "Guns")
    assert after.profile(cruiser.id) == before.profile(cruiser.id)
    assert after.verdict.errors[0].message.startswith("Line Cruiser is not in New data.")


def test_the_members_of_a_list_include_the_catalogue_of_a_nested_force():
    forces = [{"id": "fleet", "name": "Fleet", "forceEntries": [{"id": "wing", "name": "Wing"}]}]
    system = System([game_system(forceEntries=forces), catalogue(), catalogue(id="raiders")])
    evaluation = evaluate(pick("force:wing:raiders"), evaluator=BattleScribeEvaluator(system, "V"))
    assert [name for _, name in evaluation.verdict.members] == ["Navy", "Raiders"]
