"""Names and labels are only shown. Rewording them changes no figure and no structure."""

import itertools
import json
from functools import cache

import pytest

from rules import files
from rules.engine import listfile
from rules.engine.limits import Limits
from rules.games import LOGIC, evaluator_for
from tests.support.lists import bundled, document, evaluate, fleet, pick
from tests.support.server import ROOT

DISPLAY_FIELDS = {"name", "label", "topic", "text", "help", "message", "remedy", "noun", "plural"}
WORDINGS = {
    "all alike": lambda number: "Same",
    "in falling order": lambda number: f"Word {99_999 - number}",
}


def reworded(part, words):
    if isinstance(part, list):
        return [reworded(item, words) for item in part]
    if not isinstance(part, dict):
        return part
    found = {
        key: next(words) if key in DISPLAY_FIELDS and value else reworded(value, words)
        for key, value in part.items()
    }
    if "choices" in found:
        found["choices"] = [[value, next(words)] for value, _ in found["choices"]]
    return found


@cache
def lists():
    examples = [path.read_bytes() for path in sorted(ROOT.glob("fixtures/*/examples/*.json"))]
    cases = [
        json.dumps(json.loads(line)["list"]).encode()
        for path in sorted(ROOT.glob("tests/rules/cases/*.jsonl"))
        for line in path.read_text("utf-8").splitlines()
    ]
    return [listfile.read(data, Limits()) for data in examples + cases]


def structure(evaluation):
    verdict, matchup = evaluation.verdict, evaluation.matchup(evaluation)
    report = matchup.report({}) if matchup and not matchup.heavy else None
    return {
        "totals": (verdict.spent, verdict.limit, verdict.player_priced, verdict.facts),
        "problems": [(p.code, p.severity, p.selections, p.setting) for p in verdict.problems],
        "boxes": [(box.points, box.allies, box.unused, len(box.pieces)) for box in verdict.boxes],
        "lines": [(line.id, line.each, len(line.details)) for line in verdict.every_line()],
        "offers": [(offer.entry, bool(offer.obstacle)) for offer in evaluation.offers(None)],
        "cards": [
            (
                card.key,
                [(track.key, track.boxes, track.threshold) for track in card.tracks],
                [len(getattr(card.profile, n)) for n in ("stats", "traits", "tables", "remarks")],
                card.profile.diagram,
            )
            for card in evaluation.cards()
        ],
        "matchup": report and [len(report.notes), *(len(table.rows) for table in report.tables)],
    }


@pytest.mark.parametrize("wording", WORDINGS)
@pytest.mark.parametrize("game", LOGIC)
def test_rewording_a_rule_set_changes_nothing_but_words(game, wording):
    words = map(WORDINGS[wording], itertools.count())
    rules = files.checked(reworded(bundled(game).catalogue.model_dump(mode="json"), words))
    evaluator, rosters = evaluator_for(rules), [r for r in lists() if r.game == game]

    assert rosters
    for roster in rosters:
        assert structure(evaluator.evaluate(roster)) == structure(bundled(game).evaluate(roster))


def with_traits_renamed(game, names, kind, params):
    rules = bundled(game).catalogue.model_dump(mode="json")
    for entry in rules["entries"]:
        for old, new in names.items():
            entry["traits"] = [trait.replace(old, new) for trait in entry["traits"]]
    next(row for row in rules["constraints"] if row["kind"] == kind)["params"] |= params
    return evaluator_for(files.checked(rules))


def test_the_battle_procedure_says_which_traits_it_uses():
    names = {"Shield": "Schild", "Electronic warfare": "EloKa", "Light weapons": "Leicht"}
    traits = {"shield": "Schild", "electronic_warfare": "EloKa", "light_weapons": "Leicht"}
    german = with_traits_renamed("ship-types", names, "battle-procedure", {"traits": traits})
    rosters = [
        evaluate(document("ship-types", *ships)).force.roster
        for ships in (["dn", pick("sc", 4)], ["cv", "ca"])
    ]

    def outcome(evaluator):
        first, second = map(evaluator.evaluate, rosters)
        return structure(first), first.matchup(second).report({"battles": 100})

    assert outcome(german) == outcome(bundled("ship-types"))


def test_the_hyperspace_rule_says_which_trait_is_stealth():
    german = with_traits_renamed(
        "acta", {"Stealth": "Tarnung"}, "hyperspace", {"stealth_trait": "Tarnung"}
    )
    roster = evaluate(fleet("minbari", "minbari/sharlin", hyperspace=True)).force.roster

    traits = german.evaluate(roster).profile(roster.selections[0].id).traits
    assert [trait for trait in traits if trait.startswith(("Stealth", "Tarn"))] == ["Tarnung 4+"]
