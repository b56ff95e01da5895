from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.engine.difference import rule_changes
from rules.engine.roster import Roster
from tests.support.battlescribe import FLEET, entry, game, hull, link, modifier, pick

PROSE = "It may move again after shooting, but only straight back the way it came."


def rule(name, text, **more):
    return {"id": f"{name}-{len(text)}", "name": name, "description": text, **more}


def profile(name, kind, **values):
    columns = [{"name": key, "typeId": key, "$text": text} for key, text in values.items()]
    return {"id": name, "name": name, "typeId": kind, "typeName": kind, "characteristics": columns}


def evaluate(entries, *chosen):
    roster = Roster("void", selections=(pick(FLEET, *map(pick, chosen)),))
    return BattleScribeEvaluator(game(*entries), "Void").evaluate(roster)


def ship(key, *profiles, **more):
    hulls = [hull(f"{key}-hull", key.title(), 4), *profiles]
    return entry(key, type="model", category="cruiser", profiles=hulls, **more)


def test_a_card_names_its_rules_and_abilities_and_the_list_explains_each_once():
    shared = {"infoLinks": [link("slow-link", "slow", "rule")]}
    entries = [
        ship("tug", profile("Hit and Run", "Abilities", Description=PROSE), **shared),
        ship("barge", **shared),
        ship("yacht", rules=[rule("Fast", "Moves twice.")]),
    ]
    evaluation = evaluate(entries, "tug", "barge")
    tug, _ = evaluation.cards()

    assert (tug.profile.traits, tug.profile.remarks) == (("Slow", "Hit and Run"), ())
    assert [(term.name, term.text) for term in evaluation.glossary()] == [
        ("Slow", "Turns once a move."),
        ("Hit and Run", PROSE),
    ]
    assert {term.name for term in evaluation.evaluator.glossary} == {"Slow", "Hit and Run", "Fast"}


def test_two_rules_of_one_name_keep_their_own_texts():
    changed = rule("Aura", "Reaches 6.", modifiers=[modifier("set", "description", "Reaches 12.")])
    entries = [ship("tug", rules=[rule("Aura", "Reaches 6.")]), ship("barge", rules=[changed])]
    evaluation = evaluate(entries, "tug", "barge")

    texts = [dict(card.profile.terms)["Aura"].text for card in evaluation.cards()]
    assert texts == ["Reaches 6.", "Reaches 12."]
    assert {term.name: term.text for term in evaluation.glossary()} == {
        "Aura (Tug)": "Reaches 6.",
        "Aura (Barge)": "Reaches 12.",
    }


def test_newer_data_shows_a_changed_rule_once():
    def with_aura(text):
        ships = [ship(key, rules=[rule("Aura", text)]) for key in ("tug", "barge")]
        return BattleScribeEvaluator(game(*ships), "Void").evaluate(roster)

    roster = Roster("void", selections=(pick(FLEET, pick("tug"), pick("barge")),))
    changes = rule_changes(with_aura("Reaches 6."), with_aura("Reaches 12."))
    assert changes == [("Rule: Aura", "Reaches 6.", "Reaches 12.")]


def test_a_weapons_row_opens_the_rule_that_it_names():
    gun = profile("Gun", "Weapon", Range="12", Special="Blast 3, Loud")
    [card] = evaluate([ship("tug", gun, rules=[rule("Blast", "Hits more.")])], "tug").cards()
    assert {words for words, _ in card.profile.terms} == {"Blast", "Blast 3"}
