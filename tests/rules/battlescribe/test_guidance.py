"""What helps a player along: obstacles, plain names, required choices, cards and Mend."""

import pytest

from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.system import System
from rules.engine.advice import Wishes
from rules.engine.roster import Roster, Selection
from tests.support.battlescribe import (
    FLEET,
    catalogue,
    documents,
    entry,
    game,
    game_system,
    hull,
    limit,
    modifier,
    pick,
    query,
)

VOID = System(documents())


def evaluate(system, *selections, **settings):
    roster = Roster("void", settings=settings, selections=(pick(FLEET, *selections),))
    return BattleScribeEvaluator(system, "Void Fleets").evaluate(roster)


def offers(evaluation, place=None):
    return {o.title: o for o in evaluation.offers(place or evaluation.roster.selections[0].id)}


def cruisers(count):
    return pick("line", pick("guns"), count=count)


@pytest.mark.parametrize(("points", "blocked"), [(100, False), (99, True)])
def test_a_choice_that_raises_its_own_limit_far_enough_is_not_blocked(points, blocked):
    rate = modifier("increment", "cap", 1, repeats=[query(None, 500, "any", field="pts")])
    hero = entry("hero", points=points, constraints=[limit("max", 0, "cap")], modifiers=[rate])
    system = game(hero, entry("ship", points=400))
    assert bool(offers(evaluate(system, pick("ship")))["Hero"].obstacle) == blocked
    assert evaluate(system, pick("ship"), pick("hero")).verdict.legal != blocked


def test_an_obstacle_says_what_would_make_room():
    found = offers(evaluate(VOID, cruisers(2), pick("admiral")))
    assert found["Dreadnought"].obstacle.endswith("To make room, add 1 Cruiser.")
    assert found["Admiral"].obstacle.endswith("To make room, remove 1.")


def test_a_force_is_not_called_by_a_name_that_reads_as_something_else():
    waived = modifier("set", "least", 0, query("atLeast", 1, "summa", scope="roster"))
    hero = entry("hero", constraints=[limit("min", 1, "least")], modifiers=[waived])
    forces = [{"id": "fleet", "name": "Standard"}, {"id": "summa", "name": "Summa"}]
    system = System([game_system(forceEntries=forces), catalogue(hero, entry("ship"))])
    (error,) = evaluate(system, pick("ship")).verdict.errors
    assert error.message == "The list needs at least 1 Hero, but has none."


def test_a_category_that_is_an_abbreviation_is_spelt_out():
    rate = modifier("increment", "cap", 1, repeats=[query(None, 2, "cv")])
    hero = entry("hero", constraints=[limit("max", 0, "cap")], modifiers=[rate])
    ships = [entry(key, category="cv") for key in ("lunar", "gothic")]
    system = game(hero, *ships, categoryEntries=[{"id": "cv", "name": "CV"}])
    (error,) = evaluate(system, pick("hero")).verdict.errors
    assert error.message.endswith("“CV” means Lunar or Gothic.")


def test_the_offers_that_meet_a_minimum_are_marked_until_it_is_met():
    bare, armed = pick("line"), cruisers(1)
    evaluation = evaluate(VOID, bare, armed)
    need = "Choose 1 from Weapons"
    marks = {title: offer.required for title, offer in offers(evaluation, bare.id).items()}
    assert marks == {"Guns": need, "Lances": need, "Armour": ""}
    assert not any(offer.required for offer in offers(evaluation, armed.id).values())


def squad(wounds):
    arms = [entry("rifle"), entry("sword")]
    models = [entry(key, type="model", selectionEntries=arms) for key in ("trooper", "sergeant")]
    drone = entry("drone", type="model", profiles=[hull("d", "Drone", 5)])
    profiles = [hull("t", "Troopers", wounds), hull("s", "Sergeant", 4)]
    system = game(entry("squad", type="unit", profiles=profiles, selectionEntries=[*models, drone]))
    parts = pick("sergeant", pick("sword")), pick("trooper", pick("rifle"), count=2), pick("drone")
    (card,) = evaluate(system, pick("squad", *parts)).cards()
    return card


def test_a_card_says_which_models_carry_which_weapons():
    assert squad(2).profile.remarks[:3] == (
        ("Sergeant", "Sword"),
        ("2× Trooper", "each with Rifle"),
        ("With", "Drone"),
    )


def test_each_model_has_its_wounds_and_stored_marks_keep_their_keys():
    assert [(track.key, track.label, track.boxes) for track in squad(2).tracks] == [
        ("track1", "Trooper 1: Hits", 2),
        ("track1-2", "Trooper 2: Hits", 2),
        ("track1-3", "Sergeant: Hits", 4),
        ("track2", "Drone: Hits", 5),
    ]
    assert [track.boxes for track in squad(1).tracks] == [2, 4, 5]


def mended(evaluation, *pins):
    advice = evaluation.adviser().mend(Wishes(frozenset(pin.id for pin in pins)))
    for suggestion in advice.suggestions:
        assert evaluation.evaluator.evaluate(suggestion.roster).verdict.legal
    return [list(map(str, suggestion.steps)) for suggestion in advice.suggestions]


def test_mend_adds_what_is_missing_and_removes_what_is_too_much():
    evaluation = evaluate(VOID, pick("line"), pick("admiral", count=3), pick("gone"))
    assert sorted(mended(evaluation)[0]) == [
        "Add 1× Guns to Line Cruiser",
        "Remove 1× entry that the data lacks",
        "Remove 2× Admiral",
    ]


def test_mend_keeps_to_the_budget_and_to_pins():
    admiral, ships = pick("admiral"), cruisers(2)
    evaluation = evaluate(VOID, admiral, ships, points=320)
    assert mended(evaluation)[0] == ["Remove 1× Admiral"]
    assert mended(evaluation, admiral) == [["Remove 1× Line Cruiser"]]
    advice = evaluation.adviser().mend(Wishes(frozenset({admiral.id, ships.id})))
    assert not advice.suggestions
    assert "30 pts over" in advice.conflict[0]


def test_what_the_whole_list_lacks_is_marked_in_the_units_that_offer_it():
    least = limit("min", 1, scope="roster", includeChildSelections=True)
    hero = entry("hero", selectionEntries=[entry("crown", category="warlord"), entry("sword")])
    warlord = {"id": "warlord", "name": "Warlord", "constraints": [least]}
    evaluation = evaluate(game(hero, categoryEntries=[warlord]), unit := pick("hero"))
    assert {title: offer.required for title, offer in offers(evaluation, unit.id).items()} == {
        "Crown": "Add 1 Warlord, here or in another unit",
        "Sword": "",
    }


@pytest.mark.parametrize(
    ("name", "one"),
    [
        ("Line Battlegroups", "1 Line Battlegroup"),
        ("Lords of War", "1 Lord of War"),
        ("Heroes", "1 choice from Heroes"),
        ("Ships and Stations", "1 choice from Ships and Stations"),
        ("Chaos", "1 Chaos"),
        ("Fortress", "1 Fortress"),
    ],
)
def test_no_plural_follows_one(name, one):
    needed = {"id": "l", "targetId": "k", "constraints": [limit("min", 1)]}
    force = {"id": "fleet", "name": "Fleet", "categoryLinks": [needed]}
    rules = game_system(categoryEntries=[{"id": "k", "name": name}], forceEntries=[force])
    problem = evaluate(System([rules, catalogue()])).verdict.problems[-1]
    assert problem.message == f"Fleet needs at least {one}, but has none."
    assert problem.remedy == f"Add {one} to Fleet."


def test_an_entry_with_a_plural_name_is_counted_with_a_times_sign():
    system = game(entry("marines", constraints=[limit("min", 1)]))
    assert "at least 1 × Marines," in evaluate(system).verdict.problems[-1].message


def test_a_group_with_its_entrys_name_is_not_named_twice():
    group = {"id": "g", "name": "Doctrine", "constraints": [limit("min", 1)]}
    system = game(
        entry("doctrine", selectionEntryGroups=[group | {"selectionEntries": [entry("a")]}])
    )
    [problem] = evaluate(system, pick("doctrine")).verdict.problems
    assert problem.message == "Doctrine needs at least 1 choice, but has none."


def test_what_the_data_has_lost_goes_by_its_saved_name_and_not_its_id():
    gun = Selection("9f-a1::77", name="Old gun")
    verdict = evaluate(VOID, Selection("3c-e2", name="Old tug", selections=(gun,))).verdict
    assert [line.title for line in verdict.every_line()] == ["Fleet", "Old tug", "Old gun"]
    assert verdict.errors[0].message.startswith("“Old tug” is not in Void Fleets.")
